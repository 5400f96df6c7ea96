import type { Duplex } from 'node:stream';
import { Refusal } from './session.ts';

const MAX_ROW_MB = 64;

export interface RowWatch {
  nextRow(): void;
  stop(): void;
}

/** A driver gathers a whole row before it hands it over, and one too large for a string would end the process. */
export function watchRowSize(socket: Duplex, refuse: (refusal: Refusal) => void): RowWatch {
  let bytes = 0;
  function count(chunk: Buffer): void {
    bytes += chunk.length;
    if (bytes <= MAX_ROW_MB * 2 ** 20) return;
    const refusal = new Refusal(`a row is larger than ${MAX_ROW_MB} MB`);
    refuse(refusal);
    socket.destroy(refusal);
  }
  socket.on('data', count);
  return { nextRow: () => void (bytes = 0), stop: () => void socket.off('data', count) };
}
