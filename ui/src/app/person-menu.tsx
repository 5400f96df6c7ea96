import { Avatar, Menu, Text, UnstyledButton, useMantineColorScheme } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { IconBook2, IconCheck, IconLogout } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { messageOf } from '../../../src/core/errors.ts';
import { client } from '../api/client.ts';
import { usePerson } from '../api/session.ts';
import classes from './shell.module.css';

const SCHEMES = [
  ['auto', 'As this device'],
  ['light', 'Light'],
  ['dark', 'Dark'],
] as const;

/** Loading the page anew leaves nothing of this person in memory for the next. */
async function signOut(): Promise<void> {
  try {
    await client.DELETE('/api/v1/session');
    sessionStorage.clear();
    location.assign('/sign-in');
  } catch (error) {
    notifications.show({ color: 'red', title: 'You are still signed in', message: messageOf(error) });
  }
}

export function PersonMenu(): ReactNode {
  const { name, email, role } = usePerson();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <Menu position="top-start" width={220}>
      <Menu.Target>
        <UnstyledButton className={classes.link} mt="auto" py={6}>
          <Avatar size={28} color="brand" aria-hidden>
            {[...name][0]?.toUpperCase()}
          </Avatar>
          <div style={{ minWidth: 0 }}>
            <Text fz={13} fw={550} c="var(--mantine-color-text)" truncate>
              {name}
            </Text>
            <Text fz="xs" tt="capitalize">
              {role}
            </Text>
          </div>
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label style={{ overflowWrap: 'anywhere' }}>{email}</Menu.Label>
        <Menu.Divider />
        <Menu.Label>Appearance</Menu.Label>
        {SCHEMES.map(([scheme, label]) => (
          <Menu.Item
            key={scheme}
            leftSection={<IconCheck size={15} opacity={scheme === colorScheme ? 1 : 0} />}
            onClick={() => setColorScheme(scheme)}
          >
            {label}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item component="a" href="/docs" leftSection={<IconBook2 size={15} />}>
          REST API
        </Menu.Item>
        <Menu.Item leftSection={<IconLogout size={15} />} onClick={signOut}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
