import { Alert, Box, Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ApiError } from '../../api/client.ts';
import { StatusMark } from '../../canvas/status-mark.tsx';
import { Failure } from '../../canvas/step-result.tsx';
import { isLive } from '../../canvas/use-run.ts';
import { ErrorAlert } from '../../components/error-alert.tsx';
import { formatDuration } from '../../components/time.tsx';
import { DataView } from '../../data/data-view.tsx';
import { useEditor } from '../editor-context.ts';
import { Blank } from '../panels/panel.tsx';
import { ProblemList } from '../problem-list.tsx';

/** Where the draft's errors stopped the test, it lists those that are left. */
export function TestRefusal(): ReactNode {
  const { tests, check } = useEditor();
  const errors = check.problems.filter(({ severity }) => severity === 'error');
  const wasInvalid = tests.error instanceof ApiError && tests.error.problems.length > 0;
  if (wasInvalid && errors.length === 0)
    return <Blank title="Mended">The draft has no errors now. Test it again.</Blank>;
  return (
    <Box p="sm" style={{ overflow: 'auto' }}>
      {wasInvalid ? (
        <>
          <Text fz="xs" fw={600} mb={4} role="status">
            Mend these before testing
          </Text>
          <ProblemList problems={errors} />
        </>
      ) : (
        <ErrorAlert title="The test could not run" error={tests.error} />
      )}
    </Box>
  );
}

/** The outcome of the last test of the whole workflow. */
export function TestResult(): ReactNode {
  const { whole: run, error, isRunning } = useEditor().tests;
  if (error) return <TestRefusal />;
  if (!run) return <Blank title="Result">{isRunning ? 'Starting…' : 'Run a test to see what the tool returns.'}</Blank>;
  if (isLive(run)) {
    return (
      <Box p="sm" role="status">
        <Text fz="xs" mb={6}>
          {run.status === 'running' ? (run.progress?.message ?? 'Running…') : 'Waiting for an answer…'}
        </Text>
        <Progress size="sm" aria-label="Progress" value={run.progress?.percent ?? 0} />
      </Box>
    );
  }
  const isSuccess = run.status === 'succeeded';
  return (
    <>
      <Group gap={6} px="sm" pt="sm" role="status">
        <StatusMark status={isSuccess ? 'succeeded' : 'failed'} />
        <Text fz="xs">
          {run.status === 'unknown' ? "The test's outcome is unknown" : `Test ${run.status}`} ·{' '}
          {formatDuration(run.durationMs ?? 0)}
        </Text>
      </Group>
      {run.error && <Failure message={run.error.message} />}
      {run.omitted && (
        <Alert
          color="yellow"
          title="Fields left out"
          m="sm"
          mb={0}
          p="xs"
          flex="none"
          mah={160}
          style={{ overflow: 'auto' }}
        >
          {run.omitted.map(({ step, field, message }, index) => (
            <Text key={index} fz={13} style={{ overflowWrap: 'anywhere' }}>
              <b>{step ? `${step}: ${field}` : field}</b>
              <br />
              {message}
            </Text>
          ))}
          <Text fz="xs" mt={4}>
            Write ?. in the path of a field that may be absent.
          </Text>
        </Alert>
      )}
      {isSuccess && <DataView key={run.id} label="Result" value={run.output ?? null} />}
    </>
  );
}
