import mysql2, { type FieldPacket } from 'mysql2';
import type { Value } from '../../core/json.ts';
import { type Column, exactJson, exactNumber, isoTimestamp } from './rows.ts';
import type { Scalar } from './statement.ts';

const { Types, TypedParameter } = mysql2;

/** With these, the driver hands over as text whatever it would otherwise round or shift. */
export const EXACT_VALUES = { supportBigNumbers: true, bigNumberStrings: true, dateStrings: true, jsonStrings: true };

/** The shortest decimal that is this single-precision number: 0.1, and not 0.10000000149011612. */
function shortestFloat(float: number): number {
  for (let digits = 1; ; digits++) {
    const short = Number(float.toPrecision(digits));
    if (Math.fround(short) === float) return short;
  }
}

function readCell({ columnType, extendedFormat }: FieldPacket, cell: unknown): Value {
  // To MariaDB, JSON is a kind of text.
  switch (extendedFormat === 'json' ? Types.JSON : columnType) {
    case Types.JSON:
      return exactJson(String(cell));
    case Types.LONGLONG:
    case Types.NEWDECIMAL:
      return exactNumber(String(cell).replace(/^0+(?=\d)/, ''));
    case Types.FLOAT:
      return shortestFloat(cell as number);
    case Types.DATETIME:
    case Types.TIMESTAMP:
      return isoTimestamp(cell as string);
    case Types.BIT:
      return exactNumber(String(BigInt(`0x${(cell as Buffer).toString('hex')}`)));
    default:
      return Buffer.isBuffer(cell) ? cell.toString('base64') : (cell as Value);
  }
}

export const toColumn = (field: FieldPacket): Column<unknown> => ({
  name: field.name,
  read: (cell) => readCell(field, cell),
});

/** The driver would send every number as a double, and arithmetic on a DECIMAL would follow it into floating point. */
export function toParameter(value: Scalar): Scalar | mysql2.TypedParameterValue {
  if (typeof value !== 'number' && typeof value !== 'bigint') return value;
  if (Number.isSafeInteger(value)) return TypedParameter.BIGINT(value);
  return String(value).includes('e') ? value : TypedParameter.NEWDECIMAL(String(value));
}
