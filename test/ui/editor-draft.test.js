import { afterEach, expect, test, vi } from 'vitest';
import { createDraft } from '../../ui/src/editor/draft/draft.ts';

afterEach(() => vi.unstubAllGlobals());

test("a draft that outgrows the tab's storage is still saved, and no older edit comes back after a reload", async () => {
  const stored = new Map();
  vi.stubGlobal('sessionStorage', {
    getItem: (key) => stored.get(key) ?? null,
    removeItem: (key) => stored.delete(key),
    setItem(key, text) {
      if (text.length > 1000) throw new DOMException('It is full', 'QuotaExceededError');
      stored.set(key, text);
    },
  });
  const saves = [];
  const open = () =>
    createDraft({
      storageKey: 'draft',
      opened: { source: {}, revision: 1 },
      save: async (source) => ({ revision: 1 + saves.push(source) }),
    });

  const draft = open();
  draft.edit(() => ({ title: 'Short' }));
  expect(open().state().history.present).toEqual({ title: 'Short' });
  const long = { title: 'x'.repeat(1000) };
  draft.edit(() => long);
  expect(open().state().history.present).toEqual({});
  expect(await draft.flush()).toBe(2);
  expect(saves).toEqual([long]);
});
