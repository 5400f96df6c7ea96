import { answerInThread } from '../../workflow/document/thread.ts';
import { importSource, type Source } from './source.ts';
import { translate } from './translation.ts';

await answerInThread(async (source: Source) => translate(await importSource(source)));
