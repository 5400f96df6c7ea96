// The helpers that need what QuickJS lacks: time zones, locales, encodings and libraries. They take and give JSON text.
import { DateTime, IANAZone, type DateTimeUnit, type DurationLikeObject, type DurationUnit } from 'luxon';
import { messageOf } from '../../core/errors.ts';
import type { HelperName } from '../helper-list.ts';
import { TEXT_HELPERS } from './text-helpers.ts';

/** An argument that was left out arrives as `null` when another follows it. */
type Optional = string | null | undefined;

const MAX_ARGUMENT_LENGTH = 200;

function checked(date: DateTime, given: unknown): DateTime<true> {
  if (date.isValid) return date as DateTime<true>;
  throw new Error(`${JSON.stringify(given)} is not a date that it can read`);
}

function zoneOf(name: Optional): string {
  if (name === undefined || name === null) return 'utc';
  if (IANAZone.create(name).isValid) return name;
  throw new Error(`"${name}" is not a time zone; write one such as "Europe/Warsaw"`);
}

/** A text without an offset is a time in `zone`. A space may stand for the `T`, as databases write it. */
function readDate(date: unknown, zoneName: Optional): DateTime<true> {
  const options = { zone: zoneOf(zoneName), locale: 'en-US' };
  if (typeof date === 'number') return checked(DateTime.fromMillis(date, options), date);
  return checked(DateTime.fromISO(typeof date === 'string' ? date.replace(' ', 'T') : '', options), date);
}

const writeDate = (date: DateTime): string => checked(date, 'the result').toISO();

function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  throw new Error('it needs a text');
}

/** `NaN` arrives as `null`, which Luxon would pass over, giving the same date back. */
function amountsOf(amounts: DurationLikeObject): DurationLikeObject {
  const [unit] = Object.entries(amounts ?? {}).find(([, amount]) => amount === null) ?? [];
  if (unit !== undefined) throw new Error(`the amount of ${unit} is not a number`);
  return amounts;
}

const DATE_HELPERS = {
  now: (zone: Optional) => writeDate(readDate(Date.now(), zone)),
  addTime: (date: unknown, amounts: DurationLikeObject, zone: Optional) =>
    writeDate(readDate(date, zone).plus(amountsOf(amounts))),
  timeBetween: (from: unknown, to: unknown, unit: DurationUnit, zone: Optional) =>
    readDate(to, zone)
      .diff(readDate(from, zone), textOf(unit) as DurationUnit)
      .get(unit),
  startOf: (date: unknown, unit: DateTimeUnit, zone: Optional) => writeDate(readDate(date, zone).startOf(unit)),
  endOf: (date: unknown, unit: DateTimeUnit, zone: Optional) => writeDate(readDate(date, zone).endOf(unit)),
  formatDate: (date: unknown, format: unknown, zone: Optional, locale: Optional) =>
    readDate(date, zone).toFormat(textOf(format), { locale: locale ?? 'en-US' }),
  parseDate: (text: unknown, format: unknown, zone: Optional) =>
    writeDate(
      checked(DateTime.fromFormat(textOf(text), textOf(format), { zone: zoneOf(zone), locale: 'en-US' }), text),
    ),
} satisfies Partial<Record<HelperName, unknown>>;

const ENCODING_HELPERS = {
  toBase64: (text: unknown) => Buffer.from(textOf(text)).toString('base64'),
  fromBase64(base64: unknown) {
    if (/[^\w\s+/=-]/.test(textOf(base64))) throw new Error('the text is not base64');
    return Buffer.from(textOf(base64), 'base64').toString();
  },
} satisfies Partial<Record<HelperName, unknown>>;

const HOST_HELPERS = { ...DATE_HELPERS, ...ENCODING_HELPERS, ...TEXT_HELPERS } as Record<
  string,
  (...values: unknown[]) => unknown
>;

export const HOST_HELPER_NAMES = Object.keys(HOST_HELPERS);

export function callHostHelper(name: string, json: string): string {
  try {
    const values = JSON.parse(json) as unknown[];
    // Luxon keeps the zones and formats that it has seen, outside the sandbox's memory limit.
    if (name in DATE_HELPERS && values.some((value) => JSON.stringify(value).length > MAX_ARGUMENT_LENGTH)) {
      throw new Error(`an argument is longer than ${MAX_ARGUMENT_LENGTH} characters`);
    }
    return JSON.stringify(HOST_HELPERS[name]?.(...values));
  } catch (error) {
    throw new Error(`${name}(): ${messageOf(error)}`);
  }
}
