/**
 * Runs the samples of a page as a reader would, against the built package.
 *
 * - A `js` or `ts` fence is a whole module. `expression; // → value` asserts that the two are deeply equal.
 * - In a `console` fence, bash runs each `$ ` line, and the lines after it must equal its standard
 *   output and error together. A line `…` stands for any lines.
 * - A fence with `file=NAME` is saved in the page's folder instead of being run.
 * - Every `js` and `ts` fence, saved or run, must compile as strict TypeScript.
 */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transform } from 'sucrase';
import ts from 'typescript';
import { expect } from 'vitest';
import { environment } from '../support/cli.js';
import type { Fence } from './markdown.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const ARROW = '// →';
const ANY_LINES = '…';
const END_OF_OUTPUT = '\x1e';
const TIMEOUT_MS = 120_000;

/** An empty folder, from which `gridmoves` can be imported and is on the PATH. */
export class Workspace {
  readonly #home = mkdtempSync(join(tmpdir(), 'gridmoves-docs-'));
  readonly folder = join(this.#home, 'page');
  readonly #bin = join(this.#home, 'node_modules', '.bin');

  constructor() {
    mkdirSync(this.folder);
    mkdirSync(this.#bin, { recursive: true });
    symlinkSync(ROOT, join(this.#home, 'node_modules', 'gridmoves'), 'junction');
    const launcher = `#!/bin/sh\nexec "${process.execPath}" "${ROOT}dist/cli/main.js" "$@"\n`;
    writeFileSync(join(this.#bin, 'gridmoves'), launcher, { mode: 0o755 });
    // The real one takes longer to start than most samples do to run. test/package tries it.
    writeFileSync(join(this.#bin, 'npx'), '#!/bin/sh\nexec "$@"\n', { mode: 0o755 });
  }

  save(name: string, text: string) {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }

  runModule({ language, text, line }: Fence) {
    const path = join(this.#home, `sample-at-line-${line}.mjs`);
    // The padding gives errors the line numbers of the page.
    const code = '\n'.repeat(line) + withAssertions(text, line);
    const transforms = ['typescript'] as const;
    writeFileSync(path, language === 'ts' ? transform(code, { transforms }).code : code);
    const { status, stderr } = this.#run(process.execPath, [path]);
    if (status !== 0) throw new Error(`The sample failed:\n${stderr}`);
  }

  runConsole({ text }: Fence) {
    const steps = stepsOf(text);
    // Each command's exit code is handed on, so that the next may be `echo $?`.
    const markEnd = `code=$?; printf '${END_OF_OUTPUT}'; (exit $code)`;
    const script = ['exec 2>&1', ...steps.flatMap(({ command }) => [command, markEnd])];
    const outputs = this.#run('bash', ['-c', script.join('\n')]).stdout.split(END_OF_OUTPUT);
    steps.forEach(({ command, expected }, i) => {
      const actual = trimmed((outputs[i] ?? '(not run)').split('\n'));
      if (!matches(trimmed(expected), actual))
        expect(actual.join('\n'), `$ ${command}`).toBe(trimmed(expected).join('\n'));
    });
  }

  /** What one run of the compiler finds in the samples of all these pages, by page and line. */
  typeErrors(pages: Record<string, Fence[]>) {
    const pageOf = new Map<string, string>();
    this.save('package.json', '{ "type": "module" }');
    for (const [page, fences] of Object.entries(pages))
      for (const { language, file, text, line } of fences) {
        if (language !== 'js' && language !== 'ts') continue;
        const name = `${page}/${file?.replace(/\.m?[jt]s$/, '') ?? line}.ts`;
        this.save(name, '\n'.repeat(line) + text);
        pageOf.set(resolve(this.folder, name), page);
      }
    const program = ts.createProgram([...pageOf.keys()], {
      strict: true,
      module: ts.ModuleKind.NodeNext,
      lib: ['lib.es2023.d.ts', 'lib.dom.d.ts'],
      types: ['node'],
      typeRoots: [join(ROOT, 'node_modules/@types')],
      skipLibCheck: true,
    });
    return ts.getPreEmitDiagnostics(program).map(({ file, start = 0, messageText }) => {
      const line = file && file.getLineAndCharacterOfPosition(start).line + 1;
      const page = file && pageOf.get(resolve(file.fileName));
      return `${page}:${line}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`;
    });
  }

  remove() {
    rmSync(this.#home, { recursive: true });
  }

  #run(program: string, args: string[]) {
    const PATH = [this.#bin, dirname(process.execPath), process.env.PATH].join(delimiter);
    const env = { ...environment(), PATH, COLUMNS: undefined, npm_config_offline: 'true' };
    const options = { cwd: this.folder, env, input: '', timeout: TIMEOUT_MS };
    const run = spawnSync(program, args, { ...options, encoding: 'utf8' });
    if (run.error) throw run.error;
    return run;
  }
}

/** Turns each arrow into an assertion, and fails the sample if one of them is never reached. */
function withAssertions(code: string, fenceLine: number) {
  const source = ts.createSourceFile('sample.ts', code, ts.ScriptTarget.Latest, true);
  const lines: number[] = [];
  let [rewritten, copied] = ['', 0];
  const visit = (node: ts.Node) => {
    const comment = code.slice(node.end).split('\n', 1)[0];
    if (!ts.isExpressionStatement(node) || !comment.trimStart().startsWith(ARROW))
      return void ts.forEachChild(node, visit);
    const line = fenceLine + 1 + source.getLineAndCharacterOfPosition(node.end).line;
    const value = comment.trimStart().slice(ARROW.length);
    lines.push(line);
    rewritten += code.slice(copied, node.getStart());
    rewritten += `__check(${line}, (${node.expression.getText()}), (${value}));`;
    copied = node.end + comment.length;
  };
  visit(source);
  rewritten += code.slice(copied);
  if (rewritten.includes(ARROW))
    throw new Error(`"${ARROW}" must follow an expression statement, on the same line`);
  return `${rewritten}
import { deepStrictEqual as __equal } from 'node:assert';
function __check(line, actual, expected) {
  (globalThis.__reached ??= new Set()).add(line);
  __equal(actual, expected);
}
process.on('exit', (code) => {
  const missed = [${lines}].filter((line) => !globalThis.__reached?.has(line));
  if (code !== 0 || missed.length === 0) return;
  console.error('Never reached: the check on line ' + missed.join(', '));
  process.exitCode = 1;
});`;
}

function stepsOf(text: string) {
  const steps: { command: string; expected: string[] }[] = [];
  for (const line of text.split('\n')) {
    const step = steps.at(-1);
    if (line.startsWith('$ ')) steps.push({ command: line.slice(2), expected: [] });
    else if (!step) throw new Error('A console fence must begin with a "$ " line');
    else if (step.command.endsWith('\\')) step.command += `\n${line}`;
    else step.expected.push(line);
  }
  return steps;
}

/** A page cannot show spaces at the end of a line, or empty lines at the end of an output. */
function trimmed(lines: string[]) {
  const bare = lines.map((line) => line.trimEnd());
  return bare.slice(0, bare.findLastIndex(Boolean) + 1);
}

function matches(expected: string[], actual: string[]): boolean {
  const gap = expected.indexOf(ANY_LINES);
  const head = gap < 0 ? expected : expected.slice(0, gap);
  if (head.some((line, i) => line !== actual[i])) return false;
  if (gap < 0) return actual.length === head.length;
  for (let next = gap; next <= actual.length; next++)
    if (matches(expected.slice(gap + 1), actual.slice(next))) return true;
  return false;
}
