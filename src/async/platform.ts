/**
 * Workers in Node and in browsers, behind one face. Nothing here is imported from either, so the
 * same file loads in both, with a bundler or without.
 */

export interface Port<Heard, Said> {
  onmessage: ((event: { data: Heard }) => void) | null;
  postMessage(message: Said, transfer?: readonly unknown[]): void;
  close(): void;
}

export interface WorkerHandle<Said> {
  post(message: Said, transfer?: readonly unknown[]): void;
  /** Whether Node waits for it before it exits. */
  keepAlive(isWanted: boolean): void;
  terminate(): void;
}

interface AnyWorker {
  postMessage(message: unknown, transfer?: readonly unknown[]): void;
  terminate(): unknown;
}

interface WebWorker extends AnyWorker {
  onmessage: ((event: { data: never }) => void) | null;
  onerror: ((event: { message?: string; preventDefault(): void }) => void) | null;
}

interface NodeWorker extends AnyWorker {
  on(event: 'message' | 'error' | 'exit', listener: (value: never) => void): void;
  ref(): void;
  unref(): void;
}

interface NodeModules {
  worker_threads: {
    Worker: new (file: URL, options: { execArgv: string[] }) => NodeWorker;
    parentPort: unknown;
  };
  os: { availableParallelism(): number };
}

declare const Worker: new (file: URL | string, options: { type: 'module' }) => WebWorker;

const host = globalThis as unknown as {
  process?: { getBuiltinModule?(name: string): unknown };
  navigator?: { hardwareConcurrency: number };
  location?: { origin: string };
  setImmediate?(callback: () => void): void;
};

/** Named apart, so that a bundler follows only the one address that is spelled out below. */
const WORKER_FILE = './worker.js';

function fromNode<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  return host.process?.getBuiltinModule?.(name) as NodeModules[Name] | undefined;
}

export function countCores(): number {
  return fromNode('os')?.availableParallelism() ?? host.navigator?.hardwareConcurrency ?? 1;
}

export function startThread<Heard, Said>(
  hear: (message: Heard) => void,
  mourn: (cause: string) => void,
): WorkerHandle<Said> {
  const node = fromNode('worker_threads');
  // A flag such as --input-type would be handed down, and would keep the file from loading.
  const worker = node
    ? new node.Worker(new URL(WORKER_FILE, import.meta.url), { execArgv: [] })
    : startWebWorker();
  if ('on' in worker) {
    worker.on('message', hear);
    worker.on('error', (error: Error) => mourn(error.message));
    worker.on('exit', (code: number) => mourn(`it exited with code ${code}`));
  } else {
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      mourn(event.message || 'its file could not be loaded');
    };
  }
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    keepAlive: (isWanted) => 'on' in worker && worker[isWanted ? 'ref' : 'unref'](),
    terminate: () => void worker.terminate(),
  };
}

function startWebWorker(): WebWorker {
  const file = new URL(WORKER_FILE, import.meta.url);
  // A bundler may leave a file: address here, and puts its own in the call below.
  if (!file.protocol.startsWith('http') || file.origin === host.location?.origin)
    return new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  // A worker must come from the page's own origin, but it may import from a CDN.
  const loader = new Blob([`import ${JSON.stringify(file.href)};`], { type: 'text/javascript' });
  const address = URL.createObjectURL(loader);
  const worker = new Worker(address, { type: 'module' });
  URL.revokeObjectURL(address);
  return worker;
}

/** Inside a worker: the way to the thread that started it. */
export function parentPort<Heard, Said>(): Port<Heard, Said> {
  return (fromNode('worker_threads')?.parentPort ?? globalThis) as Port<Heard, Said>;
}

export function channel<Message>(): [Port<Message, Message>, Port<Message, Message>] {
  const { port1, port2 } = new MessageChannel();
  return [port1, port2] as unknown as [Port<Message, Message>, Port<Message, Message>];
}

/** Lets the messages that have come be heard. A browser would hold a timer back by 4 ms. */
export function hearMessages(): Promise<void> {
  return new Promise((resolve) => {
    if (host.setImmediate) return host.setImmediate(resolve);
    const [near, far] = channel<null>();
    near.onmessage = () => {
      near.close();
      resolve();
    };
    far.postMessage(null);
  });
}
