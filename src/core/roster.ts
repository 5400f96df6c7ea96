/**
 * What is under way, where thousands come and go each second. V8 links each outgrown table of a `Set` or `Map` to the
 * next, so either would keep half of all that it ever held, and all that this refers to, until a full collection.
 */
export class Roster<Member> {
  readonly #places: (Member | undefined)[] = [];
  readonly #vacant: number[] = [];

  /** Gives the place to `vacate`, once. */
  add(member: Member): number {
    const place = this.#vacant.pop() ?? this.#places.length;
    this.#places[place] = member;
    return place;
  }

  vacate(place: number): void {
    this.#places[place] = undefined;
    this.#vacant.push(place);
  }

  get size(): number {
    return this.#places.length - this.#vacant.length;
  }

  get members(): Member[] {
    return this.#places.filter((member) => member !== undefined);
  }
}
