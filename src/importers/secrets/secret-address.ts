/** Knowing one of these is all that it takes to post to it. Each matches as much of the address as is secret. */
const WEBHOOKS = [
  /^hooks\.(slack|zapier)\.com\/[^?#]+/i,
  /^([\w-]+\.)?discord(app)?\.com\/api\/(v\d+\/)?webhooks\/\d+\/[^/?#]+/i,
  /^([\w-]+\.webhook\.office\.com|outlook\.office(365)?\.com(?=\/webhook))\/[^?#]+/i,
  /^hook\.[\w-]+\.make\.com\/[^?#]+/i,
  /^chat\.googleapis\.com\/[^?#]*\?(?=([^#]*&)?token=)[^#]*/i,
  /^[\w.-]+\.azurewebsites\.net\/[^?#]*\?(?=([^#]*&)?code=)[^#]*/i,
  /^api\.telegram\.org\/(file\/)?bot\d+(:|%3A)[^/?#]+/i,
];

const KEY_FOLLOWS = /hook|^(bot|trigger)s?$|(key|token|secret)s?$/i;
const COLLECTION = /^[a-z_-]+s$/i;
/** Such as `b2b-orders-export`. */
const HYPHENATED_WORDS = /^[a-z]{1,12}(\d[a-z]{0,12})?([_-][a-z]{1,12}(\d[a-z]{0,12})?){2,9}$/;

/** Words seldom change between letters and digits, or run into capitals. Random text does so all the time. */
const looksRandom = (segment: string): boolean =>
  /^[\w-]{16,}$/.test(segment) &&
  !HYPHENATED_WORDS.test(segment) &&
  (segment.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z]{2})/g)?.length ?? 0) >= 2;

export interface AddressClues {
  /** The request has no credential, so a random segment is taken for one, unless it follows a plural such as `users`. */
  readonly isUnsigned?: boolean;
  isSecret?(segment: string): boolean;
}

/** The start of `target`, which is a path with its query, up to the end of its last secret. Empty if it has none. */
export function secretPartOf(host: string, target: string, { isUnsigned, isSecret }: AddressClues = {}): string {
  const webhook = WEBHOOKS.map((pattern) => pattern.exec(host + target)?.[0]).find(Boolean);
  if (webhook) return webhook.slice(host.length);

  const segments = target.replace(/[?#].*/s, '').split('/');
  const namesKey = segments.findIndex((segment, index) => KEY_FOLLOWS.test(index === 0 ? host : segment));
  const last = segments.findLastIndex((segment, index) => {
    if (isSecret?.(segment)) return true;
    const isAnnounced = namesKey >= 0 && namesKey < index;
    return looksRandom(segment) && (isAnnounced || (isUnsigned && !COLLECTION.test(segments[index - 1] ?? '')));
  });
  return segments.slice(0, last + 1).join('/');
}
