import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { toName } from '../../src/importers/naming.ts';
import { importOpenApi } from '../../src/importers/openapi/import-openapi.ts';
import { describeTool } from '../../src/mcp/tool-definition.ts';
import { indexTools } from '../../src/mcp/tools/tool-index.ts';
import { compileFile } from '../support/workflow.js';

const read = (path) => readFileSync(new URL(path, import.meta.url));

const requests = JSON.parse(read('../fixtures/tool-requests.json'));
const { file } = importOpenApi(JSON.parse(gunzipSync(read('../../../shared/vendors/specs/github.json.gz'))));
const tools = [...compileFile(file).compiled].map(([name, { workflow }]) => describeTool(workflow, name));
const search = indexTools(tools);

const isFound = ([request, wanted]) =>
  search(request)
    .slice(0, 5)
    .some(({ name }) => name === toName(wanted));

it.each([
  ['tuned', 125],
  ['unseen', 94],
])("finds the wanted one of GitHub's operations among the first five, for the %s requests", (set, leastFound) => {
  const missed = requests[set].filter((request) => !isFound(request));
  expect(tools.length).toBeGreaterThanOrEqual(1000);
  expect(requests[set].length - missed.length, missed.join('\n')).toBeGreaterThanOrEqual(leastFound);
});
