/** The editor is larger than the rest of the page, so it is fetched only when it is opened. */
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Alert, Section } from '../ui/shared/controls.js';

let loaded: typeof import('./Desk.js') | undefined;

export function CodePanel(): JSX.Element {
  const [status, setStatus] = useState<'loading' | 'loaded' | 'failed'>('loading');
  useEffect(() => {
    import('./Desk.js').then(
      (module) => {
        loaded = module;
        setStatus('loaded');
      },
      () => setStatus('failed'),
    );
  }, []);
  if (loaded) return <loaded.Desk />;
  return (
    <Section title="Your solution">
      {status === 'failed' ? (
        <Alert>
          The editor could not be fetched. Check that the server is running, then reload.
        </Alert>
      ) : (
        <p class="note">Loading the editor…</p>
      )}
    </Section>
  );
}
