import { useEffect, useState, type ReactNode } from 'react';
import { Loading } from './loading.tsx';

type Component<Props> = (props: Props) => ReactNode;
export type LoadComponent<Props = object> = () => Promise<{ default: Component<Props> }>;

/**
 * A component whose code is fetched when it is first drawn. With `lazy` and `Suspense`, React would keep the
 * placeholder up for at least 300 ms, and only then let the component ask for its data.
 */
export function onDemand<Props extends object>(
  load: LoadComponent<Props>,
  Placeholder: Component<NoInfer<Props>> = Loading,
): Component<Props> {
  let fetched: Awaited<ReturnType<typeof load>> | undefined;
  return function OnDemand(props) {
    const [code, setCode] = useState(fetched);
    const [error, setError] = useState<unknown>();
    useEffect(() => {
      if (!code) load().then((module) => setCode((fetched = module)), setError);
    }, [code]);
    if (error) throw error;
    return code ? <code.default {...props} /> : <Placeholder {...props} />;
  };
}

/** A dialog has no place in the page until it opens. */
export const dialogOnDemand = <Props extends object>(load: LoadComponent<Props>): Component<Props> =>
  onDemand(load, () => null);
