import type { Operator, Operators } from './operators.ts';

/** The sandbox's global that holds the guards. `guarded-source.ts` writes the calls to them. */
export const GUARDS = '$$guards';

/** As much of a value as a message says about it: an object's keys, a list's length, or else its type. */
export type Sketch = readonly string[] | number | string;

/** By the index of each watched read that gave `undefined`, what it was read from. */
export type Misses = Record<number, Sketch>;

/** The sandbox runs this very function from its source text, so it must use nothing outside itself. */
export function createGuards({ binary, addOn, operand }: Operators) {
  type Holder = Record<PropertyKey, unknown>;
  const MAX_KEYS = 500;

  function sketch(holder: unknown): Sketch {
    if (Array.isArray(holder)) return holder.length;
    return typeof holder === 'object' && holder !== null ? Object.keys(holder).slice(0, MAX_KEYS) : typeof holder;
  }

  return {
    ...binary,
    addOn,
    operand,
    sketch,

    /** `holder[key] += value`, in two calls so that the field is read before `value` is worked out. */
    assign(operator: string, holder: Holder, key: PropertyKey) {
      const before = holder[key];
      return (value: unknown): unknown => (holder[key] = (binary[operator] as Operator)(before, value));
    },

    update(operator: string, before: unknown, result: unknown): unknown {
      if (typeof before === 'string') operand(operator, before);
      return result;
    },

    /** `math` is whatever that name means in the author's code. */
    math(math: object, name: string, values: unknown[]): unknown {
      for (const value of values) if (typeof value === 'string') operand(`Math.${name}()`, value);
      return Reflect.apply(Reflect.get(math, name), math, values);
    },

    inText(value: unknown): unknown {
      if (value === undefined) throw new TypeError('a text needs a value');
      return value;
    },

    /** Is called for a field that is `null` too, since `??` is what keeps the call from every other. */
    miss(misses: Misses, index: number, holder: Holder, key: string): unknown {
      if (holder[key] === undefined) misses[index] ??= sketch(holder);
      return holder[key];
    },
  };
}
