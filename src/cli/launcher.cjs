#!/usr/bin/env node
/**
 * Becomes dist/cli/main.js. Compiling the bundle takes longer than solving a small puzzle, so the
 * build saves V8's bytecode for it. Only the Node that made the bytecode can use it; any other
 * loads the bundle in the ordinary way.
 */
/* eslint-disable @typescript-eslint/no-require-imports */
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const ENTRY = './command.js';
const BYTECODE = join(__dirname, `bytecode-${process.version}-${process.platform}-${process.arch}`);

/** @type {Map<string, { exports: object, script: Script, bytecodeFile: string }>} */
const chunks = new Map();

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
  const bytecodeFile = join(BYTECODE, `${name}.bin`);
  const cachedData = existsSync(bytecodeFile) ? readFileSync(bytecodeFile) : undefined;
  const code = `(function (exports, require, module, __filename) {${readFileSync(filename, 'utf8')}\n})`;
  const chunk = { exports: {}, script: new Script(code, { filename, cachedData }), bytecodeFile };
  chunks.set(name, chunk);
  chunk.script.runInThisContext()(chunk.exports, load, chunk, filename);
  return chunk.exports;
}

if (require.main !== module) module.exports = { BYTECODE, chunks, run: () => load(ENTRY) };
else if (existsSync(BYTECODE)) load(ENTRY);
else require(ENTRY);
