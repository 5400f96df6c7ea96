import { Text } from '@mantine/core';
import { useMemo, useState, type ReactNode } from 'react';
import { toPointer, type Path } from '../../../src/core/problem.ts';
import type { RunDetail } from '../../../src/runs/run.ts';
import { DataView } from '../data/data-view.tsx';
import { fieldsOf, isSamePath, valueAt, type Fields } from '../data/path.ts';
import classes from './canvas.module.css';
import { Canvas } from './canvas.tsx';
import type { Outline } from './outline.ts';
import { traceOf } from './run-trace.ts';
import { nameOf } from './step-look.ts';
import { Failure, StepResult } from './step-result.tsx';
import { ownSteps, stepStates } from './step-states.ts';
import { INPUT, OUTPUT } from './step-tree.ts';

interface Props {
  readonly run: RunDetail;
  /** The version that ran. Without it, the canvas shows the steps that the run reached. */
  readonly workflow?: { readonly source: Fields; readonly outline: Outline } | undefined;
}

const note = (text: string): ReactNode => (
  <Text fz="sm" c="dimmed" p="sm">
    {text}
  </Text>
);

/** A run on the canvas, beside the data of the chosen card. It fills its parent, which needs a height. */
export function RunCanvas({ run, workflow }: Props): ReactNode {
  const { source, outline } = useMemo(() => workflow ?? traceOf(run), [workflow, run]);
  const states = useMemo(() => stepStates(source, ownSteps(run)), [source, run]);
  const [chosen, setChosen] = useState<Path>();
  const marked = chosen ?? ownSteps(run).findLast(({ error }) => error && run.error)?.at;
  const selected = marked ?? OUTPUT;

  function details(): ReactNode {
    const absent = note(run.dataHidden ? "Only the run's caller and administrators see its data." : 'Nothing to show.');
    if (isSamePath(selected, INPUT)) {
      return run.input === undefined ? absent : <DataView label="Arguments" value={run.input} />;
    }
    if (isSamePath(selected, OUTPUT)) {
      if (run.error) return <Failure message={run.error.message} />;
      return run.output === undefined ? absent : <DataView label="Result" value={run.output} />;
    }
    const state = states.get(toPointer(selected));
    return (
      <>
        <Text fw={600} fz="sm" px="sm" pt="sm" truncate flex="none">
          {nameOf(fieldsOf(valueAt(source, selected)))}
        </Text>
        {state ? <StepResult state={state} /> : note('The run has no record of this step.')}
      </>
    );
  }

  return (
    <div className={classes.run}>
      <Canvas source={source} outline={outline} states={states} selected={marked} onSelect={setChosen} />
      <div key={toPointer(selected)}>{details()}</div>
    </div>
  );
}
