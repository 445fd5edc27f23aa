/** What `convert` understood, in words and as a picture. */
import type { Format, ParsedInput } from '../../formats/index.js';
import type { PlainGrid, Problem } from '../../index.js';
import { counted, describeCell } from '../../model/text.js';
import { picture } from './picture.js';

export type Converted = Partial<Pick<ParsedInput, 'format' | 'problem' | 'result' | 'grid'>>;

const FORMAT_NAMES: Readonly<Record<Format, string>> = {
  json: 'JSON',
  literal: 'an array literal',
  table: 'a table',
  'text-map': 'a text map',
  'movingai-map': 'a Moving AI map',
  'movingai-scenario': 'a Moving AI scenario',
  'tiled-json': 'a Tiled JSON map',
  'tiled-tmx': 'a Tiled TMX map',
};

export function describeConverted({ format, problem, result, grid }: Converted): string {
  const made = problem ? `${problem.kind} problem` : result ? `${result.kind} result` : 'grid';
  const facts = [...(grid ? gridFacts(grid) : []), ...(problem ? problemFacts(problem) : [])];
  const read = `Read ${format ? FORMAT_NAMES[format] : 'the input'} as a ${made}`;
  const sentence = facts.length > 0 ? `${read}: ${facts.join(', ')}.` : `${read}.`;
  const drawn = problem ?? (grid && { grid });
  return drawn ? `${sentence}\n\n${picture(drawn, undefined, 'stderr')}`.trimEnd() : sentence;
}

function gridFacts(grid: PlainGrid): string[] {
  const { width, height, walls = [], opensAt, costs, closures, obstacles } = grid;
  const wallCount = walls.reduce((sum, row) => sum + row.replaceAll('.', '').length, 0);
  return [
    `${width} wide and ${height} high`,
    counted(wallCount, 'wall'),
    opensAt && 'opening times',
    costs && 'costs',
    closures && counted(closures.length, 'closure'),
    obstacles && counted(obstacles.length, 'obstacle'),
  ].filter((fact) => fact !== undefined);
}

function problemFacts(problem: Problem): string[] {
  if (problem.kind === 'peaceful') {
    const { rooks, width = rooks.length, height = rooks.length } = problem;
    return [`${width} wide and ${height} high`, counted(rooks.length, 'rook')];
  }
  if (problem.kind === 'formation')
    return [counted(problem.pieces.length, 'piece'), counted(problem.targets.length, 'target')];
  const goals = [problem.goal].flat();
  const goal = goals.length === 1 ? describeCell(goals[0]) : counted(goals.length, 'goal');
  const journey = `from ${describeCell(problem.start)} to ${goal}`;
  return problem.kind === 'route' && problem.wait === false ? [journey, 'no waiting'] : [journey];
}
