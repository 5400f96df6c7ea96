import type { ReactNode } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import type { Role } from '../../../src/core/caller.ts';
import { hasRole, usePerson } from '../api/session.ts';
import { Empty } from '../components/list.tsx';
import { onDemand, type LoadComponent } from '../components/on-demand.tsx';
import { Page } from '../components/page.tsx';
import { PageBoundary } from './page-boundary.tsx';
import { Shell } from './shell.tsx';
import { SignedIn } from './signed-in.tsx';

const SetupPage = onDemand(() => import('../pages/entry/setup-page.tsx'));
const SignInPage = onDemand(() => import('../pages/entry/sign-in-page.tsx'));
const InvitePage = onDemand(() => import('../pages/entry/invite-page.tsx'));
const ConsentPage = onDemand(() => import('../pages/consent/consent-page.tsx'));
const ConnectPage = onDemand(() => import('../pages/accounts/connect-page.tsx'));
const EditorPage = onDemand(() => import('../editor/editor-page.tsx'));

/** The pages beside the navigation, each with the role that it needs. */
const PAGES = (
  [
    ['/', 'editor', () => import('../pages/overview/overview-page.tsx')],
    ['/workflows', 'editor', () => import('../pages/workflows/workflows-page.tsx')],
    ['/workflows/new', 'editor', () => import('../editor/first-tool/new-workflow-page.tsx')],
    ['/connections/:name?', 'editor', () => import('../pages/connections/connections-page.tsx')],
    ['/connections/:name/tools', 'editor', () => import('../upstream/upstream-page.tsx')],
    ['/connectors', 'administrator', () => import('../imports/gallery-page.tsx')],
    ['/connectors/:name', 'administrator', () => import('../imports/connector-page.tsx')],
    ['/import', 'administrator', () => import('../imports/import-page.tsx')],
    ['/servers', 'editor', () => import('../pages/servers/servers-page.tsx')],
    ['/servers/:name', 'editor', () => import('../pages/servers/server-page.tsx')],
    ['/runs', 'member', () => import('../pages/runs/runs-page.tsx')],
    ['/runs/:id', 'member', () => import('../pages/runs/run-page.tsx')],
    ['/approvals', 'member', () => import('../pages/approvals/approvals-page.tsx')],
    ['/approvals/:id', 'member', () => import('../pages/approvals/approval-page.tsx')],
    ['/me', 'member', () => import('../pages/me/me-page.tsx')],
    ['/people', 'administrator', () => import('../pages/people/people-page.tsx')],
    ['/keys', 'administrator', () => import('../pages/keys/keys-page.tsx')],
    ['/sign-on', 'administrator', () => import('../pages/sign-on/sign-on-page.tsx')],
    ['/audit', 'administrator', () => import('../pages/audit/audit-page.tsx')],
    ['/doctor', 'administrator', () => import('../pages/doctor/doctor-page.tsx')],
  ] satisfies [string, Role, LoadComponent][]
).map(([path, role, load]) => ({ path, role, Content: onDemand(load) }));

const Missing = ({ title, children }: { title: string; children: string }): ReactNode => (
  <Page title={title}>
    <Empty>{children}</Empty>
  </Page>
);

function ShellPages(): ReactNode {
  const person = usePerson();
  return (
    <Switch>
      {!hasRole(person, 'editor') && (
        <Route path="/">
          <Redirect to={person.role === 'approver' ? '/approvals' : '/me'} replace />
        </Route>
      )}
      {PAGES.map(({ path, role, Content }) => (
        <Route key={path} path={path}>
          {hasRole(person, role) ? (
            <Content />
          ) : (
            <Missing title="No access">{`This page is for ${role}s. An administrator can change your role.`}</Missing>
          )}
        </Route>
      ))}
      <Missing title="Page not found">
        Nothing is at this address. Check the link, or choose a page in the menu.
      </Missing>
    </Switch>
  );
}

export function Routes(): ReactNode {
  return (
    <PageBoundary>
      <Switch>
        <Route path="/setup" component={SetupPage} />
        <Route path="/sign-in" component={SignInPage} />
        <Route path="/invite" component={InvitePage} />
        <Route path="/consent" component={ConsentPage} />
        <SignedIn>
          <Switch>
            <Route path="/connect/:ticket" component={ConnectPage} />
            {/* The editor fills the window and has its own way back, so it stands outside the navigation. */}
            <Route path={/^\/workflows\/(?!new$)(?<name>\w+)(?:\/edit)?$/}>
              {({ name = '' }) => <EditorPage name={name} />}
            </Route>
            <Shell>
              <ShellPages />
            </Shell>
          </Switch>
        </SignedIn>
      </Switch>
    </PageBoundary>
  );
}
