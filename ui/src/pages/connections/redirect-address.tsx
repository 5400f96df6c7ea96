import { Input } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, byName } from '../../api/client.ts';
import { CopyText } from '../../components/copy-text.tsx';

export function RedirectAddress(): ReactNode {
  const { data } = api.useQuery('get', '/api/v1/servers/{name}', byName('default'));
  return (
    <Input.Wrapper label="Redirect address" labelElement="div" description="Register this in the other system.">
      {data && <CopyText label="Redirect address" text={new URL('/oauth/callback', data.url).href} />}
    </Input.Wrapper>
  );
}
