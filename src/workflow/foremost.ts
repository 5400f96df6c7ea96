import type { Problem } from '../core/problem.ts';

/** No one mends more in one go, and a workflow that is far off can have as many problems as it has words. */
export const MAX_PROBLEMS = 100;

/** The problems to report. Where there are too many, errors come first, so that leaving some out hides no refusal. */
export function foremost(problems: readonly Problem[]): Problem[] {
  if (problems.length <= MAX_PROBLEMS) return [...problems];
  const withSeverity = (wanted: Problem['severity']): Problem[] =>
    problems.filter(({ severity }) => severity === wanted);
  return [...withSeverity('error'), ...withSeverity('warning')].slice(0, MAX_PROBLEMS);
}
