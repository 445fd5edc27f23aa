/**
 * The programs that call a solution. They are text, given to the interpreter on its command line,
 * so that they survive bundling and no file is written. Their arguments are the solution's path
 * and the function's name. Each prints what the function returns, on a line of its own.
 */

/** How a runner's standard error ends when the file has no such function. */
export const NOTHING_TO_CALL = '[gridmoves: nothing to call]';

/**
 * The queues that LeetCode gives to JavaScript. Published solutions use two generations of their
 * interface: in the older one, an item with a priority comes back as `{ element, priority }`.
 */
const QUEUES = String.raw`
class Queue {
  #items;
  #first = 0;
  constructor(items = []) { this.#items = [...items]; }
  size() { return this.#items.length - this.#first; }
  isEmpty() { return this.size() === 0; }
  front() { return this.isEmpty() ? null : this.#items[this.#first]; }
  back() { return this.isEmpty() ? null : this.#items.at(-1); }
  toArray() { return this.#items.slice(this.#first); }
  enqueue(item) { this.#items.push(item); return this; }
  dequeue() { return this.isEmpty() ? null : this.#items[this.#first++]; }
  push(item) { return this.enqueue(item); }
  pop() { return this.dequeue(); }
}

class PriorityQueue {
  #heap = [];
  #compare;
  constructor(order, items = []) {
    this.#compare = order?.compare ?? order;
    for (const item of items) this.#add(item);
  }
  size() { return this.#heap.length; }
  isEmpty() { return this.#heap.length === 0; }
  front() { return this.isEmpty() ? null : this.#heap[0]; }
  toArray() { return [...this.#heap].sort(this.#compare); }
  clear() { this.#heap = []; }
  push(item) { return this.enqueue(item); }
  pop() { return this.dequeue(); }
  enqueue(item) { this.#add(item); return this; }
  #add(item) {
    const heap = this.#heap;
    let slot = heap.length;
    for (; slot > 0 && this.#compare(heap[(slot - 1) >> 1], item) > 0; slot = (slot - 1) >> 1) {
      heap[slot] = heap[(slot - 1) >> 1];
    }
    heap[slot] = item;
  }
  dequeue() {
    const heap = this.#heap;
    const first = this.front();
    const item = heap.pop();
    if (heap.length === 0) return first;
    let slot = 0;
    for (let child = 1; child < heap.length; child = 2 * slot + 1) {
      if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this.#compare(item, heap[child]) > 0)) break;
      heap[slot] = heap[child];
      slot = child;
    }
    heap[slot] = item;
    return first;
  }
}

class Ranked {
  constructor(element, priority) { this.element = element; this.priority = priority; }
}

const rankedQueue = (sign) => class extends PriorityQueue {
  #priorityOf;
  constructor(options, items) {
    const valueOf = typeof options === 'function' ? options : (item) => item;
    const rankOf = (item) => (item instanceof Ranked ? item.priority : valueOf(item));
    super(options?.compare ?? ((a, b) => (rankOf(a) > rankOf(b) ? sign : -sign)), items);
    this.#priorityOf = options?.priority;
  }
  enqueue(item, priority = this.#priorityOf?.(item)) {
    return super.enqueue(priority === undefined ? item : new Ranked(item, priority));
  }
};

Object.assign(globalThis, {
  Queue,
  PriorityQueue,
  MinPriorityQueue: rankedQueue(1),
  MaxPriorityQueue: rankedQueue(-1),
});
`;

// The function around it keeps the runner's names apart from the solution's.
export const JAVASCRIPT_RUNNER = String.raw`(async (require) => {
${QUEUES}
const { readFileSync } = require('node:fs');
const { inspect } = require('node:util');
const vm = require('node:vm');
const [file, name] = process.argv.slice(1);
const isFunction = (value) => typeof value === 'function';
const methodOf = (Solution) =>
  Solution?.prototype?.[name] && ((input) => new Solution()[name](input));
const onlyOne = (values) => (values.length === 1 ? values[0] : undefined);
const exportedBy = (exports) => [
  exports?.[name],
  methodOf(exports?.Solution ?? exports),
  exports,
  onlyOne(Object.values(exports ?? {}).filter(isFunction)),
];

async function candidates() {
  const source = readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
  let script;
  try {
    script = new vm.Script(source, { filename: file });
  } catch (error) {
    if (!/^\s*(import|export)\b/m.test(source)) throw error;
    const exports = await import(require('node:url').pathToFileURL(file));
    return [exports[name], ...exportedBy(exports.default), ...exportedBy(exports)];
  }
  const module = { exports: {} };
  const requireBeside = require('node:module').createRequire(file);
  Object.assign(globalThis, { module, exports: module.exports, require: requireBeside });
  const known = new Set(Object.keys(globalThis));
  const lastValue = script.runInThisContext();
  const declared = (word) => vm.runInThisContext('typeof ' + word + ' === "function" && ' + word);
  const added = Object.keys(globalThis).filter((key) => !known.has(key));
  return [
    declared(name),
    methodOf(declared('Solution')),
    ...exportedBy(module.exports),
    onlyOne(added.map((key) => globalThis[key]).filter(isFunction)),
    added.length === 0 && lastValue,
  ];
}

const finish = (stream, text, code) => stream.write(text, () => process.exit(code));
try {
  const solve = (await candidates()).find(isFunction);
  if (!solve) return finish(process.stderr, '${NOTHING_TO_CALL}', 1);
  const answer = await solve(JSON.parse(readFileSync(0, 'utf8')));
  finish(process.stdout, '\n' + inspect(answer, { breakLength: Infinity, compact: true }) + '\n', 0);
} catch (error) {
  const isOurs = (line) => /^\s+at .*(\[eval\]|node:)/.test(line);
  const lines = String(error?.stack ?? error).split('\n').filter((line) => !isOurs(line));
  finish(process.stderr, lines.join('\n') + '\n', 1);
}
})(require);`;

export const PYTHON_RUNNER = String.raw`
import sys
sys.path = [folder for folder in sys.path if folder]
import json, numbers, os, threading, traceback, types

path, name = sys.argv[1:]
sys.path.append(os.path.dirname(path))

# What a solution on LeetCode may use without importing it.
PRELUDE = """
from typing import *
from string import *
from collections import *
from heapq import *
from bisect import *
from copy import *
from math import *
from itertools import *
from functools import *
from operator import *
from queue import *
from builtins import *
from sys import maxsize
import bisect, collections, copy, functools, heapq, itertools, math, operator, queue, re, string, sys
"""

def call():
    solution = sys.modules["solution"] = types.ModuleType("solution")
    solution.__file__ = path
    exec(PRELUDE, vars(solution))
    with open(path, "rb") as source:
        exec(compile(source.read(), path, "exec"), vars(solution))
    owner = solution.Solution() if hasattr(solution, "Solution") else solution
    if not hasattr(owner, name):
        sys.stderr.write("${NOTHING_TO_CALL}")
        return 1
    answer = getattr(owner, name)(json.load(sys.stdin))
    print("\n" + (str(answer) if isinstance(answer, numbers.Number) else repr(answer)))
    return 0

def main():
    try:
        code = call()
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != path:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames, limit=-20)
        code = 1
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(code)

# A recursive search may go as deep as the grid has cells.
sys.setrecursionlimit(250000)
threading.stack_size(255 * 2 ** 20)
thread = threading.Thread(target=main)
thread.start()
thread.join()
`;
