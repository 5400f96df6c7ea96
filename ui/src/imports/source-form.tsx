import { Button, Divider, FileInput, Group, Textarea, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { IconFileUpload } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { MAX_JSON_BYTES } from '../../../src/workflow/document/reading.ts';
import { Form } from '../components/form.tsx';
import { NameField } from '../components/name-field.tsx';
import { Fold } from '../forms/fold.tsx';
import type { Format } from './formats.ts';
import { PrefixField } from './prefix-field.tsx';

export interface Source {
  readonly content?: File | string | undefined;
  readonly url?: string | undefined;
  readonly connection?: string | undefined;
  readonly prefix?: string | undefined;
  readonly tool?: string | undefined;
  readonly description?: string | undefined;
}

interface Props {
  readonly format: Format;
  readonly isReading: boolean;
  /** Stands above the buttons. */
  readonly children: ReactNode;
  onRead(source: Source): void;
  onCancel(): void;
}

const EXAMPLE_COMMAND = "curl https://api.example.com/customers/{id} \\\n  -H 'Authorization: Bearer …'";

/** It travels in the request's address. */
const MAX_DESCRIPTION_LENGTH = 1000;
const OPTIONAL = { required: false, autoFocus: false };

export function SourceForm({ format, isReading, children, onRead, onCancel }: Props): ReactNode {
  const [file, setFile] = useState<File | null>(null);
  const [url, setUrl] = useInputState('');
  const [command, setCommand] = useInputState('');
  const [connection, setConnection] = useInputState('');
  const [prefix, setPrefix] = useInputState('');
  const [tool, setTool] = useInputState('');
  const [description, setDescription] = useInputState('');
  const isTooLarge = file !== null && file.size > MAX_JSON_BYTES;
  const source = {
    content: file ?? command,
    url: (!file && url.trim()) || undefined,
    connection: connection || undefined,
    prefix: prefix || undefined,
    tool: tool || undefined,
    description: description.trim() || undefined,
  };

  return (
    <Form onSubmit={() => onRead(source)}>
      {format === 'curl' ? (
        <Textarea
          label="Command"
          description="A token or password in it moves into the connection. A {placeholder} in the path, or as a whole value, becomes an argument."
          placeholder={EXAMPLE_COMMAND}
          autosize
          minRows={6}
          maxRows={16}
          spellCheck={false}
          autoCapitalize="none"
          styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
          value={command}
          onChange={setCommand}
        />
      ) : (
        <FileInput
          label="File"
          description={
            format === 'n8n'
              ? 'In n8n, open the workflow and choose Download.'
              : 'JSON or YAML; version 2.0, 3.0 or 3.1.'
          }
          placeholder="Choose a file…"
          accept=".json,.yaml,.yml"
          leftSection={<IconFileUpload size={16} />}
          clearable
          clearButtonProps={{ 'aria-label': 'Remove the file' }}
          error={isTooLarge && `A document may be at most ${MAX_JSON_BYTES / 2 ** 20} MB.`}
          value={file}
          onChange={setFile}
        />
      )}
      {format === 'curl' && (
        <Textarea
          label="What it does"
          description="An assistant chooses the tool by these words."
          placeholder="Looks up one customer by their id."
          autosize
          maxLength={MAX_DESCRIPTION_LENGTH}
          value={description}
          onChange={setDescription}
        />
      )}
      {format === 'openapi' && (
        <>
          <Divider label="or" />
          <TextInput
            type="url"
            label="Address of the document"
            placeholder="https://api.example.com/openapi.json"
            disabled={file !== null}
            value={url}
            onChange={setUrl}
          />
        </>
      )}
      <Fold label="Names" summary={[tool, connection, prefix].filter(Boolean).join(', ')}>
        {format === 'curl' && (
          <NameField
            label="Tool"
            description="Left empty, it is named after the method and the path."
            {...OPTIONAL}
            value={tool}
            onChange={setTool}
          />
        )}
        {format !== 'n8n' && (
          <NameField
            label="Connection"
            description="Left empty, it is named after the system."
            {...OPTIONAL}
            value={connection}
            onChange={setConnection}
          />
        )}
        {format !== 'curl' && (
          <PrefixField
            label="Prefix"
            description="Goes in front of each name, to keep these tools apart from others: crm gives crm_list_users."
            {...OPTIONAL}
            value={prefix}
            onChange={setPrefix}
          />
        )}
      </Fold>
      {children}
      <Group justify="flex-end" gap="xs">
        {isReading && (
          <Button variant="default" onClick={onCancel}>
            Cancel
          </Button>
        )}
        <Button type="submit" loading={isReading} disabled={isTooLarge || !(source.content || source.url)}>
          Continue
        </Button>
      </Group>
    </Form>
  );
}
