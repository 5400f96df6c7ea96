import { Checkbox, Group, NativeSelect, Paper, Stack, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { isObject } from '../../../../src/core/json.ts';
import { fieldsOf, freeName, isSamePath, itemsOf, textOf, withValue, type Fields } from '../../data/path.ts';
import { AddButton, RemoveButton } from '../../forms/collection-fields.tsx';
import { FieldFrame } from '../../forms/field-frame.tsx';
import type { FieldProps } from '../../forms/form-context.ts';
import { JsonField } from '../../forms/json-field.tsx';
import { NameInput } from '../../forms/name-input.tsx';
import { SchemaForm } from '../../forms/schema-form.tsx';
import { ShapeMenu } from '../../forms/shape-menu.tsx';
import { useUnfinishedText } from '../../forms/use-parsed-text.ts';
import { addProperty, propertiesOf, removeProperty, renameProperty, withRequired } from '../document/argument-edits.ts';
import { renameArgument } from '../document/renames.ts';
import { useEditor } from '../editor-context.ts';
import { ARGUMENT_TYPES, optionsSchema, typeNameOf, withType } from './argument-types.ts';

interface TypeProps {
  readonly label: string;
  readonly schema: Fields;
  onChange(schema: Fields): void;
}

function TypeSelect({ label, schema, onChange }: TypeProps): ReactNode {
  const name = typeNameOf(schema);
  return (
    <NativeSelect
      aria-label={label}
      data={[...new Set([...Object.keys(ARGUMENT_TYPES), name])]}
      value={name}
      onChange={({ target }) => onChange(withType(schema, target.value))}
    />
  );
}

interface ListProps {
  readonly schema: Fields;
  readonly noun: string;
  onChange(schema: Fields): void;
  onRename?: ((from: string, to: string) => void) | undefined;
}

function PropertyList({ schema, noun, onChange, onRename }: ListProps): ReactNode {
  const [added, setAdded] = useState<string>();
  const names = Object.keys(propertiesOf(schema));
  const rename = onRename ?? ((from, to) => onChange(renameProperty(schema, from, to)));

  function add(): void {
    const name = freeName(noun, names);
    setAdded(name);
    onChange(addProperty(schema, name));
  }

  function draw(name: string, index: number): ReactNode {
    const property = fieldsOf(propertiesOf(schema)[name]);
    const items = fieldsOf(property.items);
    const change = (next: unknown): void => onChange(withValue(schema, ['properties', name], next));
    const changeItems = (next: Fields): void => change({ ...property, items: next });
    return (
      <Paper key={index} withBorder p={10} role="group" aria-label={`${noun} ${name}`}>
        <Stack gap={8}>
          <Group gap={6} wrap="nowrap" align="flex-start">
            <NameInput
              aria-label="Name"
              flex={1}
              autoFocus={name === added}
              value={name}
              refuse={(next) => (next === '' ? 'Give it a name' : names.includes(next) ? 'Already used' : undefined)}
              onRename={(next) => rename(name, next)}
            />
            <TypeSelect label="Type" schema={property} onChange={change} />
            <RemoveButton label={name} onClick={() => onChange(removeProperty(schema, name))} />
          </Group>
          <TextInput
            aria-label="Description"
            placeholder="What it is, and in what form"
            value={textOf(property.description)}
            onChange={({ target }) => change(withValue(property, ['description'], target.value || undefined))}
          />
          {property.type === 'array' && <TypeSelect label="Type of each item" schema={items} onChange={changeItems} />}
          {items.type === 'object' && <PropertyList schema={items} noun="field" onChange={changeItems} />}
          {property.type === 'object' && <PropertyList schema={property} noun="field" onChange={change} />}
          <Checkbox
            size="xs"
            label="Required"
            checked={itemsOf(schema.required).includes(name)}
            onChange={({ target }) => onChange(withRequired(schema, name, target.checked))}
          />
          <SchemaForm schema={optionsSchema(property)} value={property} onChange={change} />
        </Stack>
      </Paper>
    );
  }

  return (
    <Stack gap={8}>
      {names.map(draw)}
      <AddButton label={`Add ${noun}`} onClick={add} />
    </Stack>
  );
}

/** A JSON Schema of named fields, as a form or as JSON. Keywords that the form does not show are kept. */
export function SchemaField(field: FieldProps): ReactNode {
  const { value, onChange, path, label } = field;
  const { edit } = useEditor();
  const unfinished = useUnfinishedText(field);
  const [wantsJson, setWantsJson] = useState(path[0] === 'outputSchema' || unfinished !== undefined);
  const isArguments = isSamePath(path, ['input']);
  const fitsForm = value === undefined || (isObject(value) && (value.type ?? 'object') === 'object');
  const aside = fitsForm && (
    <ShapeMenu
      of={label}
      shapes={['Form', 'JSON Schema']}
      chosen={Number(wantsJson)}
      onChoose={(index) => setWantsJson(index === 1)}
    />
  );
  if (wantsJson || !fitsForm) return <JsonField {...field} aside={aside} />;

  return (
    <FieldFrame field={{ ...field, aside }} hasParts showsAllProblems>
      {() => (
        <PropertyList
          schema={fieldsOf(value)}
          noun={isArguments ? 'argument' : 'field'}
          onChange={onChange}
          onRename={isArguments ? (from, to) => edit((source) => renameArgument(source, from, to)) : undefined}
        />
      )}
    </FieldFrame>
  );
}
