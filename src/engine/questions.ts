import type { Value } from '../core/json.ts';
import type { Answer } from '../steps/step-kind.ts';
import type { Frame, Host, Place } from './frame.ts';
import { type Inquiry, Suspended } from './interruptions.ts';
import type { StepRecord } from './journal.ts';

/** No step's key can start this way, since an id starts with a letter and a position is a number. */
const CONSENT_KEY = '#consent';

/** The writes that may come after this step. In a loop that is all of them, since the next item starts again. */
export function writesAfter(start: Place): string[] {
  const writes = new Set<string>();
  for (let place: Place | undefined = start; place; place = place.frame.holder) {
    const { block, holder } = place.frame;
    const later = holder?.items ? block.steps : block.steps.slice(block.steps.indexOf(place.step) + 1);
    for (const step of later) for (const write of step.writes) writes.add(write);
  }
  return [...writes];
}

function outermostItems(start: Place): readonly Value[] | undefined {
  let items;
  for (let place = start.frame.holder; place; place = place.frame.holder) items = place.items ?? items;
  return items;
}

export function inquire(host: Host, inquiry: Inquiry): Answer {
  const answer = host.answerTo(inquiry.key);
  if (!answer) throw new Suspended([inquiry]);
  return answer;
}

function requireConsent(
  { stretch: { host } }: Frame,
  describe: () => Pick<Inquiry, 'message' | 'writes' | 'request' | 'items'>,
): void {
  const { confirm, journal } = host;
  if (confirm === 'none' || journal.find(CONSENT_KEY)) return;
  const { by } = inquire(host, { key: CONSENT_KEY, kind: 'confirm', by: confirm, ...describe() });
  const now = Date.now();
  // In the journal, the consent also holds for a run that an administrator resumes from this one.
  const record: StepRecord = {
    key: CONSENT_KEY,
    workflow: '',
    at: [],
    id: CONSENT_KEY,
    kind: 'consent',
    title: `Agreed to by ${by.name}`,
    effect: 'read',
    status: 'succeeded',
    attempts: 1,
    startedAt: now,
    endedAt: now,
  };
  journal.note(record);
}

/** Returns once the run has consent. A run needs it once, however many writes it makes. */
export function consentToWrite(place: Place, summary: string): void {
  requireConsent(place.frame, () => ({
    message: 'This call is about to make a change.',
    request: { summary, details: place.record.input ?? null },
    items: outermostItems(place),
    writes: writesAfter(place),
  }));
}

export function consentToStart(frame: Frame): void {
  requireConsent(frame, () => ({
    message: 'This call needs agreement before it runs.',
    writes: frame.holder ? writesAfter(frame.holder) : [],
  }));
}
