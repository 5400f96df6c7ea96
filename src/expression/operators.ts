export type Operator = (a: unknown, b: unknown) => unknown;

export interface Operators {
  /** The operators that would join, round or misorder a long number. */
  readonly binary: Readonly<Record<string, Operator>>;
  /** The second `+` of `a + b + c`. If the first one gave a text, that was joined, however like a number it looks. */
  readonly addOn: Operator;
  /** Gives the operand of `operator` back, unless it is a long number that rounding would harm. */
  operand(operator: string, value: unknown): unknown;
}

/**
 * A long number is a text of decimal digits whose value no double holds. JavaScript would join it with `+`, round it
 * in other arithmetic and order it by its letters. These operators never join it, round only a small one,
 * and order it by its value.
 *
 * The sandbox runs this very function from its source text, so it must use nothing outside itself.
 */
export function createOperators(): Operators {
  const NUMERAL = /^-?\d+(?:\.\d+)?$/;
  /** Only a code is written so, such as a barcode or an account. */
  const LEADING_ZERO = /^0\d/;
  /** Any 15 digits survive in a double. */
  const MIN_LONG_LENGTH = 16;
  /** PostgreSQL's widest declared decimal, with its sign and point. A text that grows by `+=` is soon left unread. */
  const MAX_LONG_LENGTH = 1003;
  /** Below this a double keeps six decimal places, so an average or a ratio loses no more than in any calculation. */
  const ROUNDS_BELOW = 1e9;

  const isNumeric = (value: unknown): boolean =>
    typeof value === 'string' ? NUMERAL.test(value) : typeof value === 'bigint' || Number.isFinite(value);

  /** A count of units, and the power of ten that is one unit. */
  function readDecimal(value: unknown): [units: bigint, power: number] {
    const [digits = '', exponent = '0'] = String(value).split('e');
    const [whole, fraction = ''] = digits.split('.');
    return [BigInt(whole + fraction), Number(exponent) - fraction.length];
  }

  function compare(a: unknown, b: unknown): number {
    const [[left, leftPower], [right, rightPower]] = [readDecimal(a), readDecimal(b)];
    const power = Math.min(leftPower, rightPower);
    return Number(left * 10n ** BigInt(leftPower - power) - right * 10n ** BigInt(rightPower - power));
  }

  function isLong(value: unknown): boolean {
    if (typeof value !== 'string' || value.length < MIN_LONG_LENGTH || value.length > MAX_LONG_LENGTH) return false;
    if (!NUMERAL.test(value) || LEADING_ZERO.test(value)) return false;
    return Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER || compare(value, Number(value)) !== 0;
  }

  function refuse(operator: string): never {
    throw new Error(
      `${operator} met a number with too many digits to calculate with. Use sum() or BigInt() to keep them all, ` +
        'Number() to round it, or `${a}${b}` to join texts',
    );
  }

  const operand = (operator: string, value: unknown): unknown =>
    isLong(value) && Math.abs(Number(value)) >= ROUNDS_BELOW ? refuse(operator) : value;

  // Operands are data of any type, and JavaScript's own coercions are the meaning wanted; `number` only quiets tsc.
  type Native = (a: number, b: number) => unknown;

  /** A call costs more than all else in QuickJS, so operands that are not texts are passed without another. */
  function guarded(native: Native, withText: (a: number, b: number) => unknown): Operator {
    const operate: Native = (a, b) => (typeof a === 'string' || typeof b === 'string' ? withText(a, b) : native(a, b));
    return operate as Operator;
  }

  const arithmetic = (operator: string, native: Native): Operator =>
    guarded(native, (a, b) => native(operand(operator, a) as number, operand(operator, b) as number));

  const ordering = (native: Native): Operator =>
    guarded(native, (a, b) =>
      (isLong(a) && isNumeric(b)) || (isLong(b) && isNumeric(a)) ? native(compare(a, b), 0) : native(a, b),
    );

  const isWords = (value: unknown): boolean => typeof value === 'string' && !NUMERAL.test(value);

  function add(a: unknown, b: unknown): unknown {
    if (typeof a === 'string' && isLong(a) && !isWords(b)) refuse('+');
    if (typeof b === 'string' && isLong(b) && !isWords(a)) refuse('+');
    return (a as number) + (b as number);
  }

  return {
    operand,
    addOn: (a, b) => (typeof a === 'string' ? a + (b as string) : add(a, b)),
    binary: {
      '+': add,
      '-': arithmetic('-', (a, b) => a - b),
      '*': arithmetic('*', (a, b) => a * b),
      '/': arithmetic('/', (a, b) => a / b),
      '%': arithmetic('%', (a, b) => a % b),
      '**': arithmetic('**', (a, b) => a ** b),
      '&': arithmetic('&', (a, b) => a & b),
      '|': arithmetic('|', (a, b) => a | b),
      '^': arithmetic('^', (a, b) => a ^ b),
      '<<': arithmetic('<<', (a, b) => a << b),
      '>>': arithmetic('>>', (a, b) => a >> b),
      '>>>': arithmetic('>>>', (a, b) => a >>> b),
      '<': ordering((a, b) => a < b),
      '<=': ordering((a, b) => a <= b),
      '>': ordering((a, b) => a > b),
      '>=': ordering((a, b) => a >= b),
    },
  };
}

export const OPERATORS = createOperators();
