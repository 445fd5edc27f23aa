/** Finds an array literal among the declarations and prose that were pasted with it. */
import type { Input } from '../input.js';

/** A call whose arguments are the list: `List.of(0, 1)`. */
export const LIST_CALL = /(?:List\.of|Arrays\.asList|(?:list|mutableList|array|intArray)Of)\(/;
/** A call that leaves its argument as it is: `array([0, 1])`, `np.int64(3)`. */
export const WRAPPER = /(?:(?:np|numpy)\.)?(?:array|list|tuple|u?int\d\d?|float\d\d)\(/;
/** A type before a list: `new int[]`, `vec!`, `vector<int>`. */
export const TYPE = /new(?: \w+)? ?(?:\[[\d,]*\])+|vec!|(?:std::)?vector<[\w ]+>|\[\]int/;

const OPENER = `(?:${LIST_CALL.source}|[[{(])`;
const FILLER = String.raw`(?:\s|\/\/.*\n|#.*\n|\/\*[^*]{0,200}\*\/){0,200}`;
const ROW_START = `(?:(?:${WRAPPER.source}|${TYPE.source}) ?)?${OPENER}`;
const VALUE_START = String.raw`[-+.\d"']|\](?![\w[])|true|false|inf|nan|none|null|${WRAPPER.source}`;

/** A list that opens with a list, unless the first bracket is that of a call or of `int[][]`. */
const NESTED = String.raw`(?:${LIST_CALL.source}|[[{]|(?<![\w>])\()${FILLER}${ROW_START}`;
/** A list of values counts only where a statement or a line could begin: not `Times (2024)`. */
const FLAT = String.raw`(?<=(?:^|[=:\n])[ \t]{0,200})[[{(](?!\d+ rows x)${FILLER}(?:${VALUE_START})`;

const SEARCHED_LENGTH = 20_000;
const LINE_OF_NUMBERS = /^[ \t]*\d[\d \t,;.]*$/m;

export interface LiteralStart {
  offset: number;
  /** The variable that it is assigned to. */
  name?: string;
}

export function findLiteral(input: Input): LiteralStart | undefined {
  const from = input.skipFiller(0);
  const head = input.text.slice(from, from + SEARCHED_LENGTH);
  const index = head.search(new RegExp(`${NESTED}|${FLAT}`, 'i'));
  if (index < 0) return undefined;
  const before = head.slice(0, index);
  // Rows of numbers before it make this a table with a stray bracket.
  if (LINE_OF_NUMBERS.test(before)) return undefined;
  return { offset: from + index, name: nameBefore(before.slice(-200)) };
}

/** The name in `int grid[2][2] =`, `const grid: number[][] =`, `Input: grid =` or `"grid":`. */
function nameBefore(text: string): string | undefined {
  const typed = /(\w+): ?(?:number|list|array|vec|\[)[^=\n]*=[^=]*$/i.exec(text);
  return (typed ?? /(\w+)["']?(?:\[\w*\])*\s*(?::?=|:)[^=:]*$/.exec(text))?.[1];
}

/** Refuses what follows a literal, unless it is plainly punctuation, a comment or prose. */
export function checkLiteralEnd(input: Input, end: number): void {
  const { text } = input;
  const punctuation = /(?:[\s);`"']|,(?!\s*[-\d[{(])|\.(?=\s|$)|\.tolist\(\)){0,200}/y;
  punctuation.lastIndex = input.skipFiller(end);
  punctuation.test(text);
  const at = input.skipFiller(punctuation.lastIndex);
  const next = text.slice(at, at + 10);
  const isOnItsLine = input.lineEnd(end) > at;
  if (!/^(?:$|\p{L}|\*\*\p{L})/u.test(next) && (isOnItsLine || !next.startsWith('}')))
    throw input.expected(at, 'nothing more after the closing bracket');
  const rest = text.slice(at);
  const second = rest.search(/(?:\[\s{0,200}[[(]|\{\s{0,200}\{)\s{0,200}\d/);
  if (second >= 0)
    throw input.error(at + second, 'a second matrix begins here; give one at a time');
  const change = rest.search(/^[ \t]{0,200}\w{1,50}(?:\[\d{1,9}\]){1,2} ?[-+*]?=[^=]/m);
  if (change >= 0)
    throw input.error(at + change, 'this line changes the matrix, but code is not run here');
}
