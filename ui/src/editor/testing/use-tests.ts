import { useMutation } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { toPointer, type Path } from '../../../../src/core/problem.ts';
import type { Approval, RunDetail, StepView } from '../../../../src/runs/run.ts';
import { api, byId, byName, client } from '../../api/client.ts';
import { usePerson } from '../../api/session.ts';
import { ownSteps, stepStates } from '../../canvas/step-states.ts';
import { isLive, useRun } from '../../canvas/use-run.ts';
import { fieldsOf, type Fields } from '../../data/path.ts';
import { isRequired } from '../../forms/json-schema.ts';
import { propertiesOf } from '../document/argument-edits.ts';
import { scopeAt, type Samples } from '../expression/scope.ts';
import { sendExactly } from '../requests.ts';

export interface Tests {
  readonly samples: Samples;
  /** Changes whenever the steps' data does. */
  readonly dataKey: string;
  /** What the latest test is waiting for. */
  readonly approvals: readonly Approval[];
  /** The latest test of the whole workflow. */
  readonly whole: RunDetail | undefined;
  /** Why the latest test could not be started, followed or stopped. */
  readonly error: Error | null;
  readonly isRunning: boolean;
  /** Every required argument has a value. */
  readonly isReady: boolean;
  setInput(input: Fields): void;
  /** With a place, runs that step alone on the data of earlier tests. */
  start(at?: Path): void;
  stop(): void;
}

interface Started {
  readonly id: string;
  readonly wholeId: string | undefined;
  /** What earlier tests found, where this one does not run. */
  readonly kept: readonly StepView[];
}

/** The tests of one workflow. It takes up from the last one that the viewer ran, or from the run that they chose. */
export function useTests(name: string, source: Fields, chosenRunId: string | undefined): Tests {
  const person = usePerson();
  const [started, setStarted] = useState<Started>();
  const [typed, setInput] = useState<Fields>();
  const { data: earlier } = api.useQuery(
    'get',
    '/api/v1/runs',
    { params: { query: { workflow: name, via: 'test', caller: person.id, limit: 1 } } },
    { enabled: !chosenRunId && !started, gcTime: 0, staleTime: Infinity },
  );
  const firstId = chosenRunId ?? earlier?.items[0]?.id;
  const visible = (run: RunDetail | undefined): RunDetail | undefined => (run?.dataHidden ? undefined : run);
  const followed = useRun(started?.id ?? firstId);
  const current = visible(followed.data);
  // A chosen run may be someone's real call, which is not the editor's to stop or answer.
  const live = current?.via === 'test' && current.caller.id === person.id && isLive(current) ? current : undefined;
  const whole = visible(useRun(started ? started.wholeId : firstId).data);

  const views = useMemo(() => [...(started?.kept ?? []), ...(current ? ownSteps(current) : [])], [started, current]);
  const samples = useMemo(() => {
    const declared = propertiesOf(source.input);
    const given = Object.entries(typed ?? fieldsOf(whole?.input));
    return {
      input: Object.fromEntries(given.filter(([argument]) => Object.hasOwn(declared, argument))),
      states: stepStates(source, views),
    };
  }, [source, typed, whole, views]);

  const start = useMutation({
    async mutationFn(at: Path | undefined) {
      const { input: _input, steps, ...locals } = scopeAt(source, at ?? [], samples);
      const focus = at && { at: [...at], steps: fieldsOf(steps), locals };
      setInput(samples.input);
      const { data } = await client.POST('/api/v1/workflows/{name}/tests', {
        params: { ...byName(name).params, query: { wait: 0 } },
        body: { source, input: samples.input, focus },
        ...sendExactly,
      });
      const { id } = data as { id: string };
      const isElsewhere = (pointer: string): boolean =>
        at !== undefined && !`${pointer}/`.startsWith(`${toPointer(at)}/`);
      const kept = [...samples.states].flatMap(([pointer, state]) => (isElsewhere(pointer) ? state.views : []));
      setStarted({ id, wholeId: at ? whole?.id : id, kept });
    },
  });
  const cancel = api.useMutation('post', '/api/v1/runs/{id}/cancel');

  return {
    samples,
    dataKey: `${current?.id}/${views.filter(({ endedAt }) => endedAt).length}`,
    approvals: live?.openApprovals ?? [],
    whole,
    error: start.error ?? followed.error ?? (cancel.error as Error | null),
    isRunning: start.isPending || live !== undefined || (started !== undefined && followed.isPending),
    isReady: Object.keys(propertiesOf(source.input)).every(
      (argument) => !isRequired(fieldsOf(source.input), argument) || samples.input[argument] !== undefined,
    ),
    setInput,
    start: start.mutate,
    stop: () => live && cancel.mutate(byId(live.id)),
  };
}
