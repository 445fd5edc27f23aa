/**
 * Tells a file's format by its text, never by its name, and reads it. Levels of editors are
 * only recognised here, so that a bundle which reads just the puzzles can leave their decoders out.
 */
import type { Content, Plugin } from './content-types.js';
import { isMapfPlan, readMapfPlan } from './fleet/mapf-plan.js';
import type { Input, Span } from './input.js';
import { readJsonContent } from './json/content.js';
import { findLiteral } from './matrix/find-literal.js';
import { readLiteral } from './matrix/literal.js';
import type { Purpose } from './matrix/matrix.js';
import { readTable } from './matrix/table.js';
import { isMovingAiMap, isScenario, readMovingAiMap, readScenario } from './movingai.js';
import { isTextMap, readTextMap } from './text/map.js';

const LINES_LOOKED_AT = 50;

function refuseBinary(input: Input, lines: readonly Span[]): void {
  const isBinary = ({ text }: Span, i: number): boolean =>
    text.includes('\0') && (i === 0 || text.includes('\ufffd'));
  if (!lines.some(isBinary)) return;
  const advice =
    "if it is text, save it as UTF-8; save a sheet as CSV; for a ROS map's image, give its YAML file";
  throw input.error(input.text.indexOf('\0'), `expected text, found binary data; ${advice}`);
}

export function readContent(input: Input, purpose: Purpose): Content {
  if (input.parsed) return readJsonContent(input);
  const lines = input.firstLines(LINES_LOOKED_AT);
  if (lines.length === 0) throw input.error(0, 'the input is empty');
  refuseBinary(input, lines);
  if (lines[0].text.startsWith('<')) return { format: 'tiled-tmx' };
  // PyYAML may write a whole file in braces, as JSON with bare keys.
  if (/^\{\s*\w+: /.test(lines[0].text) && hasYamlKeys(input)) return readYaml(input, purpose);
  if (isJson(input)) return readJsonContent(input);
  if (isMovingAiMap(lines)) return { format: 'movingai-map', grid: readMovingAiMap(input) };
  if (isScenario(lines)) return { format: 'movingai-scenario', scenario: readScenario(input) };
  if (isYaml(input, lines)) return readYaml(input, purpose);
  if (purpose !== 'rooks' && isMapfPlan(input, lines))
    return { format: 'mapf-plan', ...readMapfPlan(input) };
  const literal = findLiteral(input);
  if (literal) return { format: 'literal', ...readLiteral(input, literal) };
  if (isTextMap(input, lines)) return { format: 'text-map', ...readTextMap(input) };
  return { format: 'table', matrix: readTable(input, purpose) };
}

/** An object or a list of objects. A brace without a key after it opens a C or Java array. */
function isJson(input: Input): boolean {
  const { text } = input;
  let at = input.skipFiller(0);
  if (text[at] === '[') at = input.skipFiller(at + 1);
  if (text[at] !== '{') return false;
  at = input.skipFiller(at + 1);
  return /^(?:$|\}|["'“]?[$a-z_](?!ew )|["'“][^"'\n]*["'”]\s*:)/i.test(text.slice(at, at + 200));
}

function isYaml(input: Input, lines: readonly Span[]): boolean {
  return lines.some((line) => /^["']?\w+["']? *:/.test(line.text)) && hasYamlKeys(input);
}

/** Those of a ROS map, or of a problem, a SIPP problem or a schedule of libMultiRobotPlanning. */
function hasYamlKeys({ text }: Input): boolean {
  const has = (keys: string): boolean =>
    new RegExp(`(?:^|[ \\t{])["']?(?:${keys})["']? *:`, 'im').test(text);
  if (has('image')) return has('resolution|negate|free_thresh');
  if (has('environment') && has('size') && has('start')) return true;
  return has('schedule') ? has('t') : has('dimensions|roadmap') && has('agents|obstacles');
}

function readYaml(input: Input, purpose: Purpose): Content {
  const plugin = input.options.plugins?.find(({ name }) => name === 'yaml');
  if (plugin) return (plugin as Plugin).read(input);
  // It is no puzzle, whatever it holds.
  if (purpose === 'times' || purpose === 'rooks') return { format: 'fleet-yaml' };
  const advice = 'use parseRosMap or parseFleetYaml, or the option plugins: [yamlFormats]';
  throw input.error(input.start, `this file is YAML; ${advice}`, 'unsupported');
}

/** The error for a file that is sound, but not what the caller asked for. */
export function wrongContent(input: Input, content: Content, wanted: string, advice = ''): Error {
  const detail = `expected ${wanted}, found ${describe(content)}${advice && `; ${advice}`}`;
  return input.error(input.start, detail);
}

function describe({ format, problem, result, matrix, leagueOutput, savedFleet }: Content): string {
  if (leagueOutput) return 'a League of Robot Runners output';
  if (savedFleet) return "a running fleet's save";
  if (problem) return `a ${problem.kind} problem`;
  if (result) return `a ${result.kind} result`;
  if (matrix) return matrix.order || matrix.name === 'rooks' ? 'a list of rooks' : 'a matrix';
  if (format === 'movingai-scenario') return 'a Moving AI scenario';
  if (format === 'tiled-json') return 'a Tiled map';
  if (format === 'tiled-tmx') return 'XML';
  if (format === 'robot-runners') return 'a League of Robot Runners instance';
  return format === 'json' ? 'a grid' : 'a map';
}
