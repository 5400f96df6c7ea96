import { Burger } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useEffect, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { Brand } from '../components/brand.tsx';
import { Navigation } from './navigation.tsx';
import { PageBoundary } from './page-boundary.tsx';
import { PersonMenu } from './person-menu.tsx';
import classes from './shell.module.css';

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const [path] = useLocation();
  const [isOpen, { toggle, close }] = useDisclosure();
  useEffect(() => {
    scrollTo(0, 0);
  }, [path]);

  return (
    <div className={classes.shell}>
      <nav className={classes.side} data-open={isOpen || undefined}>
        <div className={classes.bar}>
          <Link href="/" onClick={close}>
            <Brand />
          </Link>
          <Burger hiddenFrom="sm" size="sm" aria-label="Menu" aria-expanded={isOpen} opened={isOpen} onClick={toggle} />
        </div>
        <div className={classes.menu}>
          <Navigation onLeave={close} />
          <PersonMenu />
        </div>
      </nav>
      <main className={classes.main}>
        <PageBoundary key={path.split('/')[1]}>{children}</PageBoundary>
      </main>
    </div>
  );
}
