/** Turns a file that holds only a LeetCode solution into a program, once for all its cases. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { onExit } from 'signal-exit';
import which from 'which';
import type { Puzzle } from '../../judge/cases.js';
import {
  findLanguage,
  inWordsOf,
  type Language,
  LANGUAGES,
  type Toolchain,
} from '../../judge/languages.js';
import { CompileError, hasNothingToCall } from '../../judge/outcome.js';
import type { Job, Recipe } from '../../judge/recipes.js';
import { systemCause, UsageError } from '../errors.js';
import { type Runs, runsOf } from './run.js';

const MOST_SOURCE_MEGABYTES = 16;
const BUILD_SECONDS = 120;
/** As seen from dist/cli, where the build puts every module of the command. */
const CALLER = fileURLToPath(new URL('caller.js', import.meta.url));

export function languageOf(file: string): Language {
  const language = findLanguage(extname(file).slice(1));
  if (language) return language;
  const extensions = Object.values(LANGUAGES).map(({ extensions }) => `.${extensions[0]}`);
  throw new UsageError(
    `--solution takes a file that ends in ${extensions.join(', ')}, not ${file}; name its language with --language or, for another language, give a command after --`,
  );
}

export function readSource(file: string): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > MOST_SOURCE_MEGABYTES * 2 ** 20)
      throw new Error(`it is larger than the limit of ${MOST_SOURCE_MEGABYTES} MB`);
    return legacyHookDecode(readFileSync(file));
  } catch (error) {
    throw new UsageError(`cannot read ${file}: ${systemCause(error)}`);
  }
}

/** Throws a `CompileError` if the source does not build. */
export async function buildSolution(
  puzzle: Puzzle,
  { file, source, language }: { file: string; source: string; language: Language },
): Promise<Runs> {
  const { toolchain } = language;
  const tool = toolchain ? findTool(toolchain, language) : process.execPath;
  const folder = mkdtempSync(join(tmpdir(), 'gridmoves-judge-'));
  onExit(() => rmSync(folder, { recursive: true, force: true }), { alwaysLast: true });

  const { functionName } = puzzle;
  const job = {
    source,
    functionName,
    file: resolve(file),
    home: resolve(dirname(file)),
    folder,
    tool,
  };
  const recipe = toolchain ? toolchain.recipe(job) : await forNode(job, language, file);
  const nothingToCall = new UsageError(`${file} has no ${inWordsOf(puzzle, language.needs)}`);
  if (!recipe) throw nothingToCall;
  const reword = (message: string): string => recipe.reword?.(message, file) ?? message;

  for (const [name, text] of Object.entries(recipe.files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  let errors = await build(recipe.build, job);
  if (errors !== undefined && recipe.fallback) errors = await build(recipe.fallback, job);
  if (errors !== undefined && !(await buildsWithSecond(recipe, job, toolchain)))
    throw new CompileError(reword(errors));

  // Node reads extra certificates at every start, which takes longer than most cases do.
  const env = { NODE_EXTRA_CA_CERTS: undefined };
  const runs = runsOf({ words: recipe.run, reuse: recipe.reuse, env });
  return {
    close: runs.close,
    async run(input, seconds) {
      const run = await runs.run(input, seconds);
      if (hasNothingToCall(run)) throw nothingToCall;
      return { ...run, stderr: reword(run.stderr) };
    },
  };
}

/** Returns the compiler's message if a step fails. */
async function build(steps: Recipe['build'], { tool, folder }: Job): Promise<string | undefined> {
  for (const args of steps) {
    const compiler = runsOf({ words: [tool, ...args], cwd: folder, keepsStart: true });
    const { ending, status, stderr } = await compiler.run('', BUILD_SECONDS);
    if (ending === 'timeout')
      throw new CompileError(`The build was still running after ${BUILD_SECONDS} seconds.`);
    if (status !== 0) return stderr;
  }
  return undefined;
}

async function buildsWithSecond(recipe: Recipe, job: Job, toolchain?: Toolchain): Promise<boolean> {
  const tool = toolchain?.secondCompiler && which.sync(toolchain.secondCompiler, { nothrow: true });
  if (!tool || tool === job.tool) return false;
  // Not every clang can read every header of GNU's library, so the fewer headers go first.
  for (const steps of [recipe.build, recipe.fallback])
    if (steps && (await build(steps, { ...job, tool })) === undefined) return true;
  return false;
}

function findTool({ programs, howToInstall }: Toolchain, { title }: Language): string {
  // Windows keeps a python3 that only opens its store.
  const names = programs.filter((name) => process.platform !== 'win32' || name !== 'python3');
  const found = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (found) return found;
  throw new UsageError(`${title} needs ${names.join(' or ')} on the path. Install ${howToInstall}`);
}

/** JavaScript runs as it is, unless as a module it would lack our packages or hide its function. */
async function forNode(job: Job, language: Language, shownName: string): Promise<Recipe> {
  const { source, folder, file, functionName } = job;
  const importsGiven = /\bfrom\s*['"](@datastructures-js\/|lodash['"])/.test(source);
  const exportsNothing = /^\s*import\s/m.test(source) && !/\bexport\b/.test(source);
  const script =
    language.hasTypesToStrip || importsGiven || exportsNothing
      ? (await import('../../judge/script.js')).scriptOf(source, language, shownName)
      : source;
  if (language.hasTypesToStrip) refuseBadSyntax(script, shownName);
  // Under --eval, a solution may use Node's own modules without requiring them.
  const start = ['--eval', 'require(process.argv[1])', CALLER];
  return {
    files: { 'script.txt': script },
    build: [],
    run: [job.tool, ...start, join(folder, 'script.txt'), file, functionName],
    reuse: 'starts-ahead',
  };
}

/** Stripping types lets some faults pass, such as a name declared twice. This runs nothing. */
function refuseBadSyntax(script: string, filename: string): void {
  try {
    new Script(script, { filename });
  } catch (error) {
    throw new CompileError(String((error as Error).stack).split(/\n +at /)[0]);
  }
}
