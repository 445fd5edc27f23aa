/** Checks a script's syntax, and has its loops, functions and new arrays call the memory guard. Lines keep their numbers. */
import {
  type CallExpression,
  type Function,
  type NewExpression,
  type Node,
  parse,
  type Program,
  type Statement,
} from 'acorn';
import { simple } from 'acorn-walk';
import { CompileError } from '../../src/judge/outcome.js';
import { GUARD } from './messages.js';

/** The engine finds these faults too, but does not say where. */
function parsed(script: string, fileName: string): Program {
  try {
    return parse(script, { ecmaVersion: 'latest', locations: true });
  } catch (error) {
    const { message, loc } = error as Error & { loc: { line: number; column: number } };
    const line = script.split('\n')[loc.line - 1].trimEnd();
    const cause = message.replace(/ \(\d+:\d+\)$/, '');
    throw new CompileError(`${fileName}:${loc.line}:${loc.column + 1}: ${cause}\n${line}`);
  }
}

const ARRAY_MAKER = /^((Big)?(Int|Uint|Float)\d+(Clamped)?)?Array$/;

export function instrumented(script: string, fileName: string): string {
  const program = parsed(script, fileName);
  const names = new Set(['this']);
  /** Where a call goes, and the end of the statement that has to be put in a block with it. */
  const sites: { node: Node; at: number; end?: number }[] = [];
  const loop = (node: Node & { body: Statement }): void =>
    void sites.push({ node, at: node.body.start, end: node.body.end });
  const lengths: { maker: string; length: Node }[] = [];
  const call = ({ callee, arguments: [length, ...more] }: CallExpression | NewExpression): void => {
    const isLength = length && length.type !== 'SpreadElement' && more.length === 0;
    if (isLength && callee.type === 'Identifier' && ARRAY_MAKER.test(callee.name))
      lengths.push({ maker: callee.name, length });
  };
  simple(program, {
    CallExpression: call,
    NewExpression: call,
    Pattern: (node) => node.type === 'Identifier' && names.add(node.name),
    WhileStatement: loop,
    DoWhileStatement: loop,
    ForStatement: loop,
    ForInStatement: loop,
    ForOfStatement: loop,
    Function(node: Function) {
      const first =
        node.body.type === 'BlockStatement' &&
        node.body.body.find((each) => !('directive' in each));
      if (first) sites.push({ node, at: first.start });
    },
  });
  // Any name may be out of scope. A closure would be shorter, but would slow the variables that it holds.
  const shown = [...names].map((name) => `try{${GUARD}.weigh(${name})}catch{}`).join('');
  const insertions = sites.flatMap(({ node, at, end }, site) => {
    const call = `if(${GUARD}.isDue(${site},${node.loc?.start.line})){${shown}}`;
    return end === undefined
      ? [{ at, text: `;${call}` }]
      : [
          { at, text: `{${call}` },
          { at: end, text: '}' },
        ];
  });
  for (const { maker, length } of lengths) {
    insertions.push(
      { at: length.start, text: `${GUARD}.expect((` },
      { at: length.end, text: `),${maker},${length.loc?.start.line})` },
    );
  }
  insertions.sort((a, b) => a.at - b.at);
  const pieces = insertions.map(
    ({ at, text }, i) => script.slice(insertions[i - 1]?.at ?? 0, at) + text,
  );
  return pieces.join('') + script.slice(insertions.at(-1)?.at ?? 0);
}
