import { Button, Group, Text } from '@mantine/core';
import { createContext, use, type ClipboardEvent, type ReactNode } from 'react';
import type { Path } from '../../../../src/core/problem.ts';
import { isSamePath, valueAt, withValue, type Fields } from '../../data/path.ts';
import type { Controls, FieldProps } from '../../forms/form-context.ts';
import { UnionField } from '../../forms/union-field.tsx';

/** The places where the bridge holds a secret that it never shows. */
export const KeptSecrets = createContext<readonly Path[]>([]);

function SecretField(field: FieldProps): ReactNode {
  const isKept = use(KeptSecrets).some((path) => isSamePath(path, field.path));
  const examples = isKept ? ['Saved. Type to replace it.'] : undefined;

  // A password box drops line breaks, which a private key needs.
  function pasteWhole(event: ClipboardEvent): void {
    const text = event.clipboardData.getData('text');
    if (!text.trim().includes('\n')) return;
    event.preventDefault();
    field.onChange(text);
  }

  return (
    <div onPaste={pasteWhole}>
      <UnionField {...field} schema={{ ...field.schema, 'x-field': undefined, writeOnly: true, examples }} />
    </div>
  );
}

export const SECRET_CONTROLS: Controls = { secret: SecretField };

/** The bridge keeps a secret that is left out, as long as the map that holds it is there. Null removes one. */
export function withSecrets(definition: Fields, kept: readonly Path[], removed: readonly Path[]): Fields {
  const signsInByOAuth = valueAt(definition, ['auth', 'type']) === 'oauth2';
  // The form drops a map that looks empty, such as `headers` or `auth.tokenParams`.
  const maps = kept
    .map((path) => path.slice(0, -1))
    .filter(([key]) => key === 'headers' || (key === 'auth' && signsInByOAuth));
  const whole = maps.reduce((next, map) => withValue(next, map, valueAt(next, map) ?? {}), definition);
  return removed.reduce((next, path) => withValue(next, path, valueAt(next, path) ?? null), whole);
}

export function SecretList({ onRemove }: { onRemove(path: Path): void }): ReactNode {
  const kept = use(KeptSecrets);
  if (kept.length === 0) return null;
  return (
    <div>
      <Text fz={13} fw={600}>
        Saved secrets
      </Text>
      <Text fz="xs" c="dimmed" mb={4}>
        They are stored encrypted, and never shown again.
      </Text>
      {kept.map((path) => (
        <Group key={path.join('.')} justify="space-between">
          <Text fz={13} ff="monospace">
            {path.join('.')}
          </Text>
          <Button
            variant="subtle"
            size="compact-xs"
            aria-label={`Remove ${path.join('.')}`}
            onClick={() => onRemove(path)}
          >
            Remove
          </Button>
        </Group>
      ))}
    </div>
  );
}
