import pg from 'pg';
import { mapLeaves, type Value } from '../../core/json.ts';
import { type Column, exactJson, exactNumber, finiteOrText, isoTimestamp } from './rows.ts';

type Read = (text: string) => Value;

const asText: Read = (text) => text;
const asFloat: Read = (text) => finiteOrText(Number(text));
const asDecimal: Read = (text) => (/\d/.test(text) ? exactNumber(text) : text);
/** The server writes money in its own locale. In any but the default one, the text stays. */
const asMoney: Read = (text) => (/^-?\$[\d,]+\.\d\d$/.test(text) ? exactNumber(text.replace(/[$,]/g, '')) : text);

const TYPES: Record<string, readonly [oid: number, arrayOid: number, Read]> = {
  bool: [16, 1000, (text) => text === 't'],
  bytea: [17, 1001, (text) => Buffer.from(text.slice('\\x'.length), 'hex').toString('base64')],
  name: [19, 1003, asText],
  int8: [20, 1016, exactNumber],
  int2: [21, 1005, exactNumber],
  int4: [23, 1007, exactNumber],
  text: [25, 1009, asText],
  oid: [26, 1028, exactNumber],
  json: [114, 199, exactJson],
  float4: [700, 1021, asFloat],
  float8: [701, 1022, asFloat],
  money: [790, 791, asMoney],
  bpchar: [1042, 1014, asText],
  varchar: [1043, 1015, asText],
  date: [1082, 1182, asText],
  time: [1083, 1183, asText],
  timestamp: [1114, 1115, isoTimestamp],
  timestamptz: [1184, 1185, isoTimestamp],
  numeric: [1700, 1231, asDecimal],
  uuid: [2950, 2951, asText],
  jsonb: [3802, 3807, exactJson],
};

const TEXT_ARRAY: number = 1009;
const splitArray = pg.types.getTypeParser(TEXT_ARRAY) as Read;

const READERS = new Map<number, Read>(
  Object.values(TYPES).flatMap(([oid, arrayOid, read]) => [
    [oid, read],
    [arrayOid, (text) => mapLeaves(splitArray(text), (item) => (typeof item === 'string' ? read(item) : item))],
  ]),
);

/** Any other type stays in the server's own words. */
export function toColumn({ name, dataTypeID }: pg.FieldDef): Column<string> {
  return { name, read: READERS.get(dataTypeID) ?? asText };
}
