#!/usr/bin/env node
/**
 * Becomes dist/cli/main.js. Compiling the bundle takes longer than solving a small puzzle, so the
 * build saves V8's bytecode for it. V8 rejects bytecode from another version or other flags, and
 * compiles as usual. Of the source it checks only the length, so each saved file opens with a copy
 * of the source that it was made from.
 */
/* eslint-disable @typescript-eslint/no-require-imports */
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const ENTRY = './command.js';
const BYTECODE = join(__dirname, `bytecode-${process.version}-${process.platform}-${process.arch}`);

/** @type {Map<string, { exports: object, source: Buffer, script: Script }>} */
const chunks = new Map();

/**
 * @param {string} name
 * @param {Buffer} source
 */
function bytecodeOf(name, source) {
  try {
    const saved = readFileSync(join(BYTECODE, `${name}.bin`));
    return source.equals(saved.subarray(0, source.length))
      ? saved.subarray(source.length)
      : undefined;
  } catch {
    return undefined; // Bytecode is saved only for the chunks that small puzzles need.
  }
}

/**
 * The `require` that the chunks get. They all lie in this folder.
 * @param {string} name
 * @returns {unknown}
 */
function load(name) {
  if (!name.startsWith('./')) return require(name);
  const loaded = chunks.get(name);
  if (loaded) return loaded.exports;

  const filename = join(__dirname, name);
  const source = readFileSync(filename);
  const code = `(function (exports, require, module, __filename) {${source}\n})`;
  const script = new Script(code, { filename, cachedData: bytecodeOf(name, source) });
  const chunk = { exports: {}, source, script };
  chunks.set(name, chunk);
  script.runInThisContext()(chunk.exports, load, chunk, filename);
  return chunk.exports;
}

if (require.main !== module) {
  module.exports = { BYTECODE, chunks, run: () => load(ENTRY) };
} else if (existsSync(BYTECODE)) {
  load(ENTRY);
} else {
  // Another Node made the build. From version 22, Node can keep bytecode itself.
  const loader = /** @type {{ enableCompileCache?: () => unknown }} */ (require('node:module'));
  loader.enableCompileCache?.();
  require(ENTRY);
}
