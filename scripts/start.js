/** `npm start` shows both puzzles solved; `npm start -- ARGUMENTS` runs the command itself. */
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const command = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));

// Ctrl-C reaches the command too, which may have a plan to print before it ends.
process.on('SIGINT', () => {});

/** @param {string[]} args */
function gridmoves(args) {
  // npm moves to the package's folder; file names are meant from where the user stands.
  const options = { cwd: process.env.INIT_CWD, stdio: /** @type {const} */ ('inherit') };
  const { status } = spawnSync(process.execPath, [command, ...args], options);
  if (status !== 0) process.exit(status ?? 1);
}

if (process.argv.length > 2) {
  gridmoves(process.argv.slice(2));
} else {
  for (const [puzzle, input] of [
    ['min-time', '[[0,1,3,2],[5,1,2,5],[4,3,8,6]]'],
    ['peaceful', '[[0,0],[0,1],[0,2]]'],
  ]) {
    console.log(`$ gridmoves ${puzzle} '${input}'`);
    gridmoves([puzzle, input]);
    console.log();
  }
  console.log(
    'Next: `npm start -- play` opens the playground; `npm start -- --help` lists the rest.',
  );
}
