import { promisify } from 'node:util';
import { gunzip, gzipSync } from 'node:zlib';
import { ToolspanError } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import type { Store } from '../../store/store.ts';

export interface ParcelConnection {
  readonly name: string;
  /** It names variables in place of its settings. */
  readonly definition: JsonObject;
  /** The values that the source gave, by variable. */
  readonly secrets: Record<string, string>;
  /** The header or parameter that carries its key is a guess, which a person must be able to correct. */
  readonly isKeyNameOpen?: boolean | undefined;
}

export interface ParcelWorkflow {
  readonly name: string;
  /** As JSON text, so that only the chosen few are ever parsed on the thread that answers calls. */
  readonly source: string;
  readonly connections: string[];
  /** The workflows that it calls, at any depth. */
  readonly needs: string[];
  /** What stops it from being published. */
  readonly gaps: string[];
}

/**
 * All that an offer holds. It travels sealed from the preview to the request that adds it, so that request may reach
 * any process, adds exactly what was shown, and never reads the source again.
 */
export interface Parcel {
  readonly connections: ParcelConnection[];
  readonly workflows: ParcelWorkflow[];
}

export const packParcel = (parcel: Parcel): string => gzipSync(JSON.stringify(parcel)).toString('base64');

export async function openParcel(sealed: string, cipher: Store['cipher']): Promise<Parcel> {
  try {
    return JSON.parse(String(await promisify(gunzip)(Buffer.from(cipher.open(sealed), 'base64')))) as Parcel;
  } catch (cause) {
    throw new ToolspanError('invalid', 'The parcel is not from a preview on this bridge. Preview again.', { cause });
  }
}
