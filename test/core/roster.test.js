import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Roster } from '../../src/core/roster.ts';

test('a roster holds just those that have come and not gone', () => {
  const property = fc.property(fc.array(fc.nat(8), { maxLength: 60 }), (members) => {
    const roster = new Roster();
    const places = new Map();
    for (const member of members) {
      const place = places.get(member);
      if (places.delete(member)) roster.vacate(place);
      else places.set(member, roster.add(member));
      expect(new Set(roster.members)).toEqual(new Set(places.keys()));
      expect(roster.size).toBe(places.size);
    }
  });
  fc.assert(property, { seed: 1 });
});
