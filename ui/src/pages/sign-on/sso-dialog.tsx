import { NativeSelect, PasswordInput, TagsInput, Text, TextInput } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { client, type Schemas } from '../../api/client.ts';
import { CopyText } from '../../components/copy-text.tsx';
import { FormDialog } from '../../components/form.tsx';
import { LESSER_ROLES, ROLE_WORDS } from '../../components/roles.ts';
import { Fold } from '../../forms/fold.tsx';

type Settings = NonNullable<Schemas['SingleSignOn']['settings']> & { clientSecret?: string };

const BLANK: Settings = {
  label: '',
  issuer: '',
  clientId: '',
  domains: [],
  role: 'member',
  scopes: [],
  verifiedClaim: 'email_verified',
};
const NEEDED = { required: true, autoComplete: 'off' };

export function SsoDialog({ sso, onClose }: { sso: Schemas['SingleSignOn']; onClose(): void }): ReactNode {
  const [settings, change] = useSetState<Settings>(sso.settings ?? BLANK);
  const text = (field: 'label' | 'issuer' | 'clientId' | 'clientSecret' | 'groupsClaim' | 'verifiedClaim'): object => ({
    value: settings[field] ?? '',
    onChange: ({ target }: { target: { value: string } }) => change({ [field]: target.value || undefined }),
  });

  return (
    <FormDialog
      title="Single sign-on"
      action="Save"
      size="lg"
      onSubmit={() => client.PUT('/api/v1/sso', { body: settings })}
      onClose={onClose}
    >
      <Text size="sm">Register Toolspan with your OpenID Connect provider, with this redirect address.</Text>
      <CopyText label="Redirect address" text={sso.redirectUri} />
      <TextInput
        label="Provider’s name"
        description="Shown on the sign-in page’s button."
        placeholder="Okta"
        data-autofocus
        {...NEEDED}
        {...text('label')}
      />
      <TextInput
        label="Issuer URL"
        type="url"
        placeholder="https://login.example.com"
        {...NEEDED}
        {...text('issuer')}
      />
      <TextInput label="Client ID" {...NEEDED} {...text('clientId')} />
      <PasswordInput
        label="Client secret"
        autoComplete="new-password"
        placeholder={sso.settings ? 'Saved. Type to replace it.' : undefined}
        {...text('clientSecret')}
      />
      <TagsInput
        label="E-mail domains"
        description="People with a verified address at these need no invitation."
        placeholder="example.com"
        value={settings.domains}
        onChange={(domains) => change({ domains })}
      />
      <Fold label="More options">
        <NativeSelect
          label="Role of those who come uninvited"
          data={LESSER_ROLES.map((value) => ({ value, label: ROLE_WORDS[value].label }))}
          value={settings.role}
          onChange={({ target }) => change({ role: target.value as Settings['role'] })}
        />
        <TextInput
          label="Groups claim"
          description="It replaces a person’s groups at each sign-in."
          placeholder="groups"
          {...text('groupsClaim')}
        />
        <TagsInput
          label="Scopes"
          description="Asked for beside openid, email and profile."
          value={settings.scopes}
          onChange={(scopes) => change({ scopes })}
        />
        <TextInput
          label="Verified claim"
          description="The claim that is true when the provider has verified the address."
          placeholder="email_verified"
          {...text('verifiedClaim')}
        />
      </Fold>
    </FormDialog>
  );
}
