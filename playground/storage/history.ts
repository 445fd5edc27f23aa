/**
 * A history of boards in little room. Boards share most of their parts, so each part is written
 * once, and a layer or a list that a stroke has changed is written as those changes.
 */
import { blankBoard, type Board } from '../model/board.js';
import { kindOf } from '../model/kinds.js';
import { memoized } from '../model/memo.js';
import type { History } from '../state/editor.js';

export interface PackedHistory {
  readonly parts: readonly unknown[];
  /** Each board, with the number of a part for each of its keys. */
  readonly scenes: readonly Record<string, number>[];
  readonly present: number;
}

type List = unknown[] | Uint8Array | Float64Array;

/** A layer or a list, as its differences from the part numbered `base`. */
interface Patch {
  readonly base: number;
  readonly length: number;
  readonly changes: readonly [index: number, value: unknown][];
}

const isList = (part: unknown): part is List => Array.isArray(part) || ArrayBuffer.isView(part);

/** The history is packed after every edit, and only its last step is new. */
const changesOf = memoized((part: List) =>
  memoized((before: List): Patch['changes'] | undefined => {
    if (!Array.isArray(part) && part.length !== before.length) return undefined;
    const most = part.length / (Array.isArray(part) ? 2 : 50);
    const changes: [number, unknown][] = [];
    for (let i = 0; i < part.length && changes.length < most; i++) {
      if (part[i] !== before[i]) changes.push([i, part[i]]);
    }
    return changes.length < most ? changes : undefined;
  }),
);

/** Storage copies one text far sooner than the many small objects of a fleet or a plan. */
const asText = memoized((part: object) => ({ json: JSON.stringify(part) }));

function packWhole(key: string, part: unknown): unknown {
  const holdsLayers = key === 'uncut' || ArrayBuffer.isView(part);
  return typeof part === 'object' && !holdsLayers ? asText(part as object) : part;
}

export function packHistory({ past, board, future }: History): PackedHistory {
  const numbers = new Map<unknown, number>();
  const parts: unknown[] = [];
  const numberOf = (key: string, part: unknown, before: unknown): number => {
    if (!numbers.has(part)) {
      const changes = isList(part) && isList(before) && changesOf(part)(before);
      const patch = changes && { base: numbers.get(before), length: part.length, changes };
      numbers.set(part, parts.push(patch ? { patch } : packWhole(key, part)) - 1);
    }
    return numbers.get(part) as number;
  };
  const scenes = [...past, board, ...future].map((each, i, all) => {
    const entries = Object.entries(each).filter(([, part]) => part !== undefined);
    return Object.fromEntries(
      entries.map(([key, part]) => [key, numberOf(key, part, all[i - 1]?.[key as keyof Board])]),
    );
  });
  return { parts, scenes, present: past.length };
}

/** Throws if it is damaged. */
export function unpackHistory({ parts, scenes, present }: PackedHistory): History {
  const values: unknown[] = [];
  for (const part of parts) {
    const { patch, json } = part as { patch?: Patch; json?: string };
    const whole = json ? JSON.parse(json) : part;
    const value = patch ? (values[patch.base] as unknown[]).slice(0, patch.length) : whole;
    for (const [index, item] of patch?.changes ?? []) (value as unknown[])[index] = item;
    values.push(value);
  }
  // What a later release added to a board is blank in an older one.
  const blank = blankBoard('route', 1, 1);
  const boards = scenes.map((numbered) => ({
    ...blank,
    ...Object.fromEntries(Object.entries(numbered).map(([key, number]) => [key, values[number]])),
  }));
  const board = boards[present];
  if (!kindOf(board)) throw new Error('not a history');
  return { past: boards.slice(0, present), board, future: boards.slice(present + 1) };
}
