/**
 * A grid's closures and obstacles, as a persistent hash trie. A changed set shares all but a few
 * nodes with the old one and does not point back to it. So adding or removing a rule costs
 * O(log rules), two sets are compared in step with their difference, and history takes no memory.
 */
import type { ObstacleEnding } from './types.js';
import { Tables } from './tables.js';

export interface StoredClosure {
  readonly cell: number;
  readonly from: number;
  /** Infinity for a closure that never ends. */
  readonly until: number;
  /** 0 for a closure that does not repeat. */
  readonly every: number;
}

export interface StoredObstacle {
  readonly path: Int32Array;
  readonly startTime: number;
  readonly after: ObstacleEnding;
}

export type StoredRule = StoredClosure | StoredObstacle;

/** Of one rule, or of all below a node. */
interface Timing {
  /** From this tick on, they repeat every `period` ticks. */
  readonly settled: number;
  /** 1 if nothing repeats; Infinity if the common period passes 2^53. */
  readonly period: number;
  /** The first tick from which one of them is over for good. */
  readonly firstEnd: number;
}

interface Entry extends Timing {
  readonly rule: StoredRule;
  readonly hash: number;
  /** Counts up in order of adding. */
  readonly serial: number;
}

/** It has either entries or `BRANCHES` children. */
export interface RuleNode extends Timing {
  readonly count: number;
  readonly entries: readonly Entry[];
  readonly children: readonly RuleNode[];
}

/** Never empty: a grid without rules has no set. */
export interface RuleSet {
  readonly root: RuleNode;
  readonly nextSerial: number;
  /** Shared by all sets that were made from one another. */
  readonly tables: Tables;
}

const BRANCHES = 8;
const HASH_DIGITS = 10;
const MOST_ENTRIES = 16;
const NOTHING: readonly never[] = [];

export const NO_RULES = nodeOf(NOTHING, NOTHING);

export function addRules(
  set: RuleSet | undefined,
  rules: readonly StoredRule[],
): RuleSet | undefined {
  if (rules.length === 0) return set;
  const { root, nextSerial, tables } = set ?? {
    root: NO_RULES,
    nextSerial: 0,
    tables: new Tables(),
  };
  const entries = rules.map((rule, i) => entryOf(rule, nextSerial + i));
  return { root: insert(root, entries, 0), nextSerial: nextSerial + rules.length, tables };
}

/** The set less one rule that equals `rule`; the same set if it has none. */
export function removeRule(set: RuleSet | undefined, rule: StoredRule): RuleSet | undefined {
  return set && withRoot(set, remove(set.root, entryOf(rule, 0), 0));
}

export function removeEnded(set: RuleSet | undefined, tick: number): RuleSet | undefined {
  return set && withRoot(set, prune(set.root, tick));
}

/** In order of adding. */
export function listRules(set: RuleSet | undefined): StoredRule[] {
  const entries = entriesOf(set?.root ?? NO_RULES);
  return entries.sort((a, b) => a.serial - b.serial).map(({ rule }) => rule);
}

export function hasClosure({ root }: RuleSet): boolean {
  return entriesOf(root).some(({ rule }) => 'cell' in rule);
}

export function hasObstacle({ root }: RuleSet): boolean {
  return entriesOf(root).some(({ rule }) => 'path' in rule);
}

/** The rules that `node` has and `other` lacks, in order of adding. */
export function rulesOnlyIn(node: RuleNode, other: RuleNode): StoredRule[] {
  const found: Entry[] = [];
  const compare = (own: RuleNode, theirs: RuleNode): void => {
    if (own === theirs) return;
    if (own.children.length > 0 && theirs.children.length > 0) {
      own.children.forEach((child, digit) => compare(child, theirs.children[digit]));
    } else {
      const shared = new Set(entriesOf(theirs));
      for (const entry of entriesOf(own)) if (!shared.has(entry)) found.push(entry);
    }
  };
  compare(node, other);
  return found.sort((a, b) => a.serial - b.serial).map(({ rule }) => rule);
}

export function leastCommonMultiple(a: number, b: number): number {
  if (a === Infinity || b === Infinity) return Infinity;
  let divisor = a;
  for (let rest = b; rest !== 0;) [divisor, rest] = [rest, divisor % rest];
  const multiple = (a / divisor) * b;
  return multiple > Number.MAX_SAFE_INTEGER ? Infinity : multiple;
}

export function timingOf(rule: StoredRule): Timing {
  const once = (settled: number, firstEnd = Infinity): Timing => ({ settled, period: 1, firstEnd });
  if ('cell' in rule) {
    const { from, until, every } = rule;
    if (until === from) return once(0, until);
    if (until - from >= (every || Infinity)) return once(from);
    return every > 0 ? { settled: from, period: every, firstEnd: Infinity } : once(until, until);
  }
  const { path, startTime, after } = rule;
  const end = startTime + path.length;
  if (after !== 'loop') return after === 'stay' ? once(end - 1) : once(end, end);
  const period = path.every((cell) => cell === path[0]) ? 1 : path.length;
  return { settled: startTime, period, firstEnd: Infinity };
}

function withRoot(set: RuleSet, root: RuleNode): RuleSet | undefined {
  if (root === set.root) return set;
  return root.count === 0 ? undefined : { ...set, root };
}

function entryOf(rule: StoredRule, serial: number): Entry {
  const mix = (hash: number, value: number): number => {
    const mixed = Math.imul(hash ^ value, 0x9e3779b1);
    return mixed ^ (mixed >>> 15);
  };
  const hash =
    'cell' in rule
      ? [rule.cell, rule.from, rule.until, rule.every].reduce(mix, 1)
      : rule.path.reduce(mix, mix(1, rule.startTime));
  const { settled, period, firstEnd } = timingOf(rule);
  return { rule, hash: hash >>> 2, serial, settled, period, firstEnd };
}

function isSameRule(a: StoredRule, b: StoredRule): boolean {
  if ('cell' in a) {
    return (
      'cell' in b &&
      a.cell === b.cell &&
      a.from === b.from &&
      a.until === b.until &&
      a.every === b.every
    );
  }
  if ('cell' in b || a.startTime !== b.startTime || a.after !== b.after) return false;
  return a.path.length === b.path.length && a.path.every((cell, i) => cell === b.path[i]);
}

/** Past the hash's digits come the serial's, which keep many copies of one rule apart. */
function digitOf({ hash, serial }: Entry, depth: number): number {
  if (depth < HASH_DIGITS) return (hash >> (3 * depth)) % BRANCHES;
  return Math.floor(serial / BRANCHES ** (depth - HASH_DIGITS)) % BRANCHES;
}

function nodeOf(entries: readonly Entry[], children: readonly RuleNode[]): RuleNode {
  const count = children.reduce((sum, child) => sum + child.count, entries.length);
  let [settled, period, firstEnd] = [0, 1, Infinity];
  for (const part of children.length > 0 ? children : entries) {
    settled = Math.max(settled, part.settled);
    firstEnd = Math.min(firstEnd, part.firstEnd);
    if (part.period > 1) period = leastCommonMultiple(period, part.period);
  }
  return { count, entries, children, settled, period, firstEnd };
}

/** A branch, or a leaf if so few rules are left. */
function joined(children: readonly RuleNode[]): RuleNode {
  const branch = nodeOf(NOTHING, children);
  return branch.count > MOST_ENTRIES ? branch : nodeOf(entriesOf(branch), NOTHING);
}

function entriesOf(node: RuleNode, found: Entry[] = []): Entry[] {
  for (const entry of node.entries) found.push(entry);
  for (const child of node.children) entriesOf(child, found);
  return found;
}

function insert(node: RuleNode, added: readonly Entry[], depth: number): RuleNode {
  const entries = node.entries.concat(added);
  if (node.count + added.length <= MOST_ENTRIES) return nodeOf(entries, NOTHING);
  const groups: Entry[][] = [];
  for (const entry of entries) (groups[digitOf(entry, depth)] ??= []).push(entry);
  const children: RuleNode[] = [];
  for (let digit = 0; digit < BRANCHES; digit++) {
    const child = node.children[digit] ?? NO_RULES;
    children.push(groups[digit] ? insert(child, groups[digit], depth + 1) : child);
  }
  return nodeOf(NOTHING, children);
}

function remove(node: RuleNode, unwanted: Entry, depth: number): RuleNode {
  const { entries, children } = node;
  const index = entries.findLastIndex(({ rule }) => isSameRule(rule, unwanted.rule));
  if (index >= 0) return nodeOf(entries.toSpliced(index, 1), NOTHING);
  for (const [digit, child] of children.entries()) {
    if (depth < HASH_DIGITS && digit !== digitOf(unwanted, depth)) continue;
    const smaller = remove(child, unwanted, depth + 1);
    if (smaller !== child) return joined(children.with(digit, smaller));
  }
  return node;
}

function prune(node: RuleNode, tick: number): RuleNode {
  if (node.firstEnd > tick) return node;
  if (node.children.length > 0) return joined(node.children.map((child) => prune(child, tick)));
  return nodeOf(
    node.entries.filter(({ firstEnd }) => firstEnd > tick),
    NOTHING,
  );
}
