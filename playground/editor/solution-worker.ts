/** Runs a solution on one case, and is then ended. This is the only place where a user's code runs. */
import inspect from 'object-inspect';
import { definedBy, type Evaluated, provideLibraries } from '../../src/judge/callers/javascript.js';
import { NOTHING_TO_CALL } from '../../src/judge/outcome.js';
import { guardBuiltIns } from './built-ins.js';
import { MemoryGuard, MOST_MEGABYTES } from './memory-guard.js';
import { type Call, GUARD, type SolutionMessage } from './messages.js';

/** Past these, printing is cut off, or a loop that prints would flood the page. */
const MOST_LINES = 1000;
const MOST_CHARACTERS = 65_536;
const SCRIPT_NAME = 'your-solution';

const tell: (message: SolutionMessage) => void = self.postMessage.bind(self);
const shown = (value: unknown): string => (typeof value === 'string' ? value : inspect(value));

function captureConsole(): void {
  let [lines, characters] = [0, 0];
  const isFull = (): boolean => lines >= MOST_LINES || characters >= MOST_CHARACTERS;
  const print = (...values: unknown[]): void => {
    if (isFull()) return;
    const text = values
      .map(shown)
      .join(' ')
      .slice(0, MOST_CHARACTERS - characters);
    lines++;
    characters += text.length;
    tell({ kind: 'printed', text: isFull() ? `${text}\n… The rest is left out.` : text });
  };
  for (const name of ['log', 'info', 'warn', 'error', 'debug', 'dir', 'table'] as const)
    console[name] = print;
}

function evaluate(script: string): Evaluated {
  // A script's `const` and `class` can be seen only from inside it, so it ends with a way in.
  const ending = `\n;(expression) => eval(expression)\n//# sourceURL=${SCRIPT_NAME}`;
  return { valueOf: (0, eval)(script + ending) };
}

const lineOf = ({ stack = '' }: Error): string | undefined =>
  new RegExp(`${SCRIPT_NAME}:(\\d+)`).exec(stack)?.[1];

function describe(error: unknown): string {
  if (!(error instanceof Error)) return `It threw ${inspect(error)}.`;
  const line = lineOf(error);
  return line ? `${error} (line ${line})` : String(error);
}

function outOfMemory(line: number | string | undefined = lineOf(new Error())): void {
  const place = line ? ` (line ${line})` : '';
  tell({ kind: 'threw', text: `It needed over ${MOST_MEGABYTES} MB of memory${place}.` });
  // The solution could catch anything that is thrown. This holds it until the worker is ended.
  for (;;);
}

async function call({ script, functionName, input }: Call): Promise<void> {
  const given = await provideLibraries(script);
  const require = (name: string): unknown => {
    if (given.has(name)) return given.get(name);
    throw new Error(`There is no package "${name}" here`);
  };
  captureConsole();
  const guard = new MemoryGuard(outOfMemory);
  Object.defineProperty(self, GUARD, { value: guard });
  guardBuiltIns(guard);
  tell({ kind: 'started' });
  const solve = definedBy(() => evaluate(script), functionName, require);
  if (solve) tell({ kind: 'returned', text: inspect(await solve(input)) });
  else tell({ kind: 'threw', text: NOTHING_TO_CALL });
}

const fail = (error: unknown): void => tell({ kind: 'threw', text: describe(error) });

self.addEventListener('message', ({ data }) => call(data).catch(fail), { once: true });
self.addEventListener('error', (event) => {
  event.preventDefault();
  fail(event.error);
});
self.addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  fail(event.reason);
});
