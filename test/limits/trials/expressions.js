import { get, giving, list, pour, SUCCEEDED } from '../shapes.js';

const computing = (output) => (rig, size) => rig.run({ output }, { size });
const words = '"ab cd ".repeat(input.size / 6)';

export const expressions = [
  {
    row: 'Time',
    allowedMs: 3000,
    under: [1000, SUCCEEDED],
    over: [1e15, /"failed".* 3 ?s/],
    attempt: (rig, size) => rig.run({ steps: [{ code: 'for (let n = 0; n < input.size; n++);' }] }, { size }),
  },
  {
    row: 'Time',
    part: 'nearly all of it',
    slow: true,
    allowedMs: 3000,
    under: [2500, SUCCEEDED],
    over: [1e9, /"failed".* 3 ?s/],
    attempt: (rig, size) =>
      rig.run({ steps: [{ code: 'for (const end = Date.now() + input.size; Date.now() < end; );' }] }, { size }),
  },
  {
    row: 'Memory',
    under: [230, giving(230)],
    over: [100_000, /memory limit/],
    attempt: computing('{{ Array.from({ length: input.size }, () => new ArrayBuffer(2 ** 20)).length }}'),
  },
  {
    row: 'Memory',
    part: 'data passed in',
    slow: true,
    under: [4, giving(4)],
    over: [8, /over the limit of 64 MB/],
    attempt(rig, count) {
      rig.answer = (_, response) => (rig.passLimit(), pour(response, 15_900_000));
      const steps = list(count, (n) => ({ ...get(), id: `read${n}`, after: n ? [`read${n - 1}`] : [] }));
      return rig.run({ steps, output: `{{ [${steps.map(({ id }) => `steps.${id}.body`)}].map(String).length }}` });
    },
  },
  {
    row: 'Memory',
    part: 'nesting of a result',
    under: [199, SUCCEEDED],
    over: [100_000, /"failed".*more than 200 levels/],
    attempt: computing('{{ Array.from({ length: input.size }).reduce((inner) => [inner], 0) }}'),
  },
  ...Object.entries({
    keywords: `{{ keywords(${words}, 5) }}`,
    htmlToText: `{{ htmlToText(${words}).length }}`,
    rank: '{{ rank(Array(Math.floor(input.size / 4998)).fill({ t: "ab cd ".repeat(833) }), "ab", "t").length }}',
  }).map(([part, output]) => ({
    row: 'Text for',
    part,
    slow: true,
    under: [1_999_998, SUCCEEDED],
    over: [12_000_000, /"failed".*2,?000,?000 characters/],
    attempt: computing(output),
  })),
];
