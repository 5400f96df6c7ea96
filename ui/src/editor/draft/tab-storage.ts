import { parseJson, stringifyJson } from '../../../../src/core/json.ts';

/** Edits that the bridge does not have. They outlive a reload of the tab. */
interface TabStorage<Kept> {
  read(): Kept | undefined;
  keep(value: Kept | undefined): void;
}

export const tabStorage = <Kept>(key: string): TabStorage<Kept> => ({
  read: () => (parseJson(sessionStorage.getItem(key) ?? 'null') ?? undefined) as Kept | undefined,
  keep(value) {
    sessionStorage.removeItem(key);
    try {
      if (value) sessionStorage.setItem(key, stringifyJson(value));
    } catch {
      // It is larger than the tab's storage. Leaving the page still asks first.
    }
  },
});
