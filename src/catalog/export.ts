import type { ValueObject } from '../core/json.ts';
import { writeDocument } from '../workflow/document.ts';
import { ITEM_KINDS, sectionOf } from '../workflow/file.ts';
import { mapPaced } from '../workflow/pace.ts';
import type { SavedItem } from './item.ts';
import { withoutSecrets } from './secrets.ts';
import { savedItems, type Snapshot } from './snapshot.ts';

/** The catalog as a file that changes nothing when it is applied. A published workflow is given as it is live. */
export function exportFile(snapshot: Snapshot): ValueObject {
  const file: ValueObject = { toolspan: 1 };
  for (const kind of ITEM_KINDS) {
    const items = savedItems(snapshot, kind);
    if (items.length > 0) file[sectionOf(kind)] = Object.fromEntries(items.map((item) => [item.name, exported(item)]));
  }
  return file;
}

/** The same file as YAML, which is slow to write, so calls get a turn between its items. */
export async function exportYaml(snapshot: Snapshot): Promise<string> {
  let text = writeDocument({ toolspan: 1 });
  for (const kind of ITEM_KINDS) {
    const heading = `${sectionOf(kind)}:\n`;
    const items = await mapPaced(savedItems(snapshot, kind), (item) =>
      writeDocument({ [sectionOf(kind)]: { [item.name]: exported(item) } }).slice(heading.length),
    );
    if (items.length > 0) text += heading + items.join('');
  }
  return text;
}

function exported({ kind, source, live }: SavedItem): ValueObject {
  if (kind === 'connection') return withoutSecrets(source).definition;
  return kind === 'workflow' ? (live?.source ?? { ...source, draft: true }) : source;
}
