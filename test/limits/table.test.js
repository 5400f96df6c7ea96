import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/core/package-files.ts';
import { TRIALS } from './trials.js';

/** Rows without a trial, each with its test's file and title. */
const TESTED_ELSEWHERE = [
  ['Files', 'Time to read one', 'imports/connector.test.js', "an import's thread is ended at its limits"],
  ['Runs', 'Questions open', 'runs/consent.test.js', 'beyond the most that can be open'],
  ['Runs', 'Interruptions', 'services/operations-interrupted.test.js', 'ends its process again and again is given up'],
  ['Importing', 'Reading it', 'imports/connector.test.js', "an import's thread is ended at its limits"],
  ['Editor', 'Steps to undo', 'ui/editor-document.test.js', 'goes back at most 200'],
  ['Editor', 'Steps drawn side by side', 'ui/editor-canvas.test.js', 'puts at most 5 of'],
  ['Editor', 'Columns', 'ui/editor-canvas.test.js', 'has at most 40 columns'],
  ['Editor', 'Text shown', 'ui/editor-canvas.test.js', 'shows at most 200 characters'],
];

const read = (...path) => readFileSync(packageFile(...path), 'utf8');

function readRows() {
  const lines = read('docs', 'limits.md').match(/^\| .*/gm);
  let area;
  return lines.slice(1).map((line) => {
    const [, of, what] = line.split('|').map((cell) => cell.trim());
    area = of || area;
    return `${area}: ${what}`;
  });
}

const rows = readRows();
const claims = [...TRIALS.map(({ area, row }) => [area, row]), ...TESTED_ELSEWHERE].map(([of, row]) => `${of}: ${row}`);

test('every row of docs/limits.md has a trial, or a test elsewhere', () => {
  expect(rows.filter((row) => !claims.some((claim) => row.startsWith(claim)))).toEqual([]);
});

test('each of those is for exactly one row', () => {
  expect(claims.filter((claim) => rows.filter((row) => row.startsWith(claim)).length !== 1)).toEqual([]);
});

test('the tests elsewhere exist', () => {
  expect(TESTED_ELSEWHERE.filter(([, , file, title]) => !read('test', file).includes(title))).toEqual([]);
});
