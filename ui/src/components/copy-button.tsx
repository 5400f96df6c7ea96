import { ActionIcon, Tooltip } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import type { ReactNode } from 'react';

/** `text` is called at the click, since it may be megabytes. */
export function CopyButton({ label, text }: { label: string; text(): string }): ReactNode {
  const { copy, copied, error } = useClipboard();
  // A page that is not on HTTPS or localhost has no clipboard.
  const hint = error ? 'Select the text to copy it' : copied ? 'Copied' : label;
  return (
    <Tooltip label={hint}>
      <ActionIcon aria-label={label} onClick={() => copy(text())}>
        {copied ? <IconCheck size={16} /> : <IconCopy size={16} />}
      </ActionIcon>
    </Tooltip>
  );
}
