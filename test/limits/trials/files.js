import { APPLIED, list, MB, nested, pour } from '../shapes.js';

const yamlGiving = (output) =>
  `toolspan: 1\nworkflows:\n  a:\n    description: d\n    steps: []\n    output: ${output}`;

export const files = [
  {
    row: 'Size',
    part: 'JSON',
    under: [32 * MB - 20, APPLIED],
    over: [64 * MB, /^413 /],
    attempt: (rig, size) => rig.check(`{"toolspan":1${' '.repeat(size)}}`),
  },
  {
    row: 'Size',
    part: 'YAML',
    under: [12 * MB - 20, APPLIED],
    over: [31 * MB, /at most 12 MB/],
    attempt: (rig, size) => rig.check(`toolspan: 1\n#${'x'.repeat(size)}`),
  },
  {
    row: 'Size',
    part: 'a fetched document',
    slow: true,
    under: [32 * MB - 200, APPLIED],
    over: [2048 * MB, /^400 .*32 MB/],
    attempt(rig, size) {
      const before = '{"openapi":"3.0.3","info":{"title":"A","version":"1"},"paths":{"/a":{"get":{}}},"x-more":"';
      rig.answer = (_, response) => pour(response, size, { before, after: '"}' });
      return rig.post(`/api/v1/imports/preview/openapi?url=${rig.upstream.url}`);
    },
  },
  {
    row: 'Nesting',
    part: 'JSON',
    under: [90, APPLIED],
    over: [1_000_000, /nested more than 128/],
    attempt: (rig, size) =>
      rig.check(`{"toolspan":1,"workflows":{"a":{"description":"d","steps":[],"output":${nested(size)}}}}`),
  },
  {
    row: 'Nesting',
    part: 'YAML',
    under: [90, APPLIED],
    over: [1_000_000, /nested more than 128/],
    attempt: (rig, size) => rig.check(yamlGiving(nested(size))),
  },
  {
    row: 'What YAML aliases add',
    slow: true,
    under: [7, APPLIED],
    over: [100_000, /Aliases may add at most/],
    attempt: (rig, millions) => rig.check(yamlGiving(`[&a ${'x'.repeat(1e6)}${', *a'.repeat(millions)}]`)),
  },
  {
    row: 'What YAML aliases add',
    part: 'of aliases',
    under: [3, APPLIED],
    over: [40, /Aliases may add at most/],
    attempt: (rig, levels) =>
      rig.check(yamlGiving(`[&a0 text, ${list(levels, (n) => `&a${n + 1} [${list(9, () => `*a${n}`)}]`)}]`)),
  },
  {
    row: 'Memory for reading YAML',
    slow: true,
    under: [100_000, APPLIED],
    over: [5_000_000, /memory/],
    attempt: (rig, size) => rig.check(yamlGiving(`[${'0,'.repeat(size)}]`)),
  },
];
