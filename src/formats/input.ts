import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { type ErrorCode, GridmovesError, type Hint, invalid } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';
import { isRecord } from '../model/read/values.js';
import { describeValue, grouped, printable, quote, shorten } from '../model/text.js';
import {
  mention,
  type ParseOptions,
  type Reading,
  readParseOptions,
  type Source,
} from './options.js';

/** A piece of the input, and the offset at which it starts. */
export interface Span {
  readonly text: string;
  readonly offset: number;
}

/** One of these is in each Tiled map, LDtk project and LDtk level. */
const MAP_KEYS = ['layers', 'levels', 'layerInstances'];

/** One file being read. Readers speak of offsets; this turns them into lines and columns. */
export class Input {
  readonly text: string;
  readonly options: ParseOptions;
  /** A map that came as an object, already parsed. It has no text, so its errors have no line. */
  readonly parsed?: object;
  readonly notes: string[] = [];
  readonly #offered: Map<string, Hint>;

  /** `parent` is the file that names this one. Errors in either may use the other's hints. */
  constructor(source: unknown, options: unknown, parent?: Input) {
    this.#offered = parent ? parent.#offered : new Map();
    this.options = readParseOptions(options);
    if (isRecord(source) && MAP_KEYS.some((key) => key in source)) this.parsed = source;
    const content = this.parsed ? '' : checkSource(source, this.options.file);
    this.text = tidy(typeof content === 'string' ? content : legacyHookDecode(content));
  }

  /** Where the content starts. */
  get start(): number {
    return this.firstLines(1)[0]?.offset ?? 0;
  }

  /** Words for an option. An error or a note that uses them carries the option as a hint. */
  flag(option: keyof ParseOptions, value: Hint['value'] = true): string {
    return this.offer({ text: printable(mention({ [option]: value })), option, value });
  }

  /** The same for options that go together. A list keeps what it already has. */
  flags(reading: Reading): string {
    const entries = Object.entries(reading).map(
      ([key, value]): [string, NonNullable<Hint['value']>] => {
        const earlier = Reflect.get(this.options, key) ?? [];
        return [
          key,
          Array.isArray(value) ? [...new Set([...earlier, ...value].map(String))] : value,
        ];
      },
    );
    const [[option, value], ...others] = entries;
    const text = printable(mention(Object.fromEntries(entries)));
    return this.offer({
      text,
      option,
      value,
      ...(others.length > 0 && { also: Object.fromEntries(others) }),
    });
  }

  /** The same for a name, or a list of names, that only the user knows. */
  flagToFill(option: keyof ParseOptions, blank: string | string[] = ['NAME']): string {
    return this.offer({ text: mention({ [option]: blank }), option });
  }

  offer(hint: Hint): string {
    this.#offered.set(hint.text, hint);
    return hint.text;
  }

  hintsIn(words: string): Hint[] {
    const named = [...this.#offered.values()].filter(({ text }) => words.includes(text));
    return named.sort((a, b) => words.indexOf(a.text) - words.indexOf(b.text));
  }

  note(sentence: string): void {
    const note = printable(sentence);
    this.notes.push(note);
    this.options.onNote?.(note);
  }

  error(
    offset: number,
    detail: string,
    code: ErrorCode = 'invalid-input',
    path = '',
  ): GridmovesError {
    let line = 1;
    let lineStart = 0;
    for (let i = 0; i < offset; i++) {
      if (this.text.charCodeAt(i) !== 10) continue;
      line++;
      lineStart = i + 1;
    }
    const position = this.parsed ? {} : { line, column: offset - lineStart + 1 };
    const place = { file: this.options.file, ...position, path };
    if (detail.includes('\ufffd')) detail = `${detail.split('; ')[0]}; save the file as UTF-8`;
    return new GridmovesError(code, detail, place, this.hintsIn(detail));
  }

  tooLarge(offset: number, detail: string): GridmovesError {
    return this.error(offset, detail, 'too-large');
  }

  tooDeep(offset: number): GridmovesError {
    return this.tooLarge(
      offset,
      `nesting goes deeper here than the limit of ${LIMITS.nesting} levels`,
    );
  }

  /** Where the global `pattern` matches once more than `most` times; -1 if it does not. */
  findExcess(pattern: RegExp, most: number): number {
    if (this.text.length <= 2 * most) return -1;
    for (let count = 1; pattern.test(this.text); count++)
      if (count > most) return pattern.lastIndex - 1;
    return -1;
  }

  /** An error that shows what stands at `offset`. */
  expected(offset: number, what: string, advice?: string): GridmovesError {
    const rest = this.text.slice(offset, offset + 50);
    const word = /^(?:[\w.+-]+|[^\n])/u.exec(rest)?.[0];
    const found = word ? quote(word) : `the end of the ${rest === '' ? 'input' : 'line'}`;
    return this.error(offset, `expected ${what}, found ${found}${advice ? `; ${advice}` : ''}`);
  }

  /** Runs one of the model's readers, and adds the line and column to what it throws. */
  placing<T>(place: number | ((path: string, detail: string) => number), read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof GridmovesError) || (error.line ?? error.file) !== undefined)
        throw error;
      const offset = typeof place === 'number' ? place : place(error.path, error.detail);
      throw this.error(offset, error.detail, error.code, error.path);
    }
  }

  /** The content of a file that this one names at `path`, such as its "tileset" or "image". */
  readNamed(role: string, name: string, path: string, advice = ''): Source {
    try {
      if (!this.options.readFile) throw new Error('no readFile option was given');
      return checkSource(this.options.readFile(name));
    } catch (error) {
      const cause = error instanceof Error ? ` (${shorten(error.message, 200)})` : '';
      const words = this.offer({
        text: printable(`the ${role} "${shorten(name, 200)}"`),
        file: name,
      });
      throw invalid(path, `${words} cannot be read${cause}${advice && `; ${advice}`}`);
    }
  }

  lineEnd(offset: number): number {
    const end = this.text.indexOf('\n', offset);
    return end < 0 ? this.text.length : end;
  }

  /** How many characters of its line come before `offset`. */
  indentAt(offset: number): number {
    return offset - this.text.lastIndexOf('\n', offset) - 1;
  }

  /** The lines that are not blank, trimmed, less the fences round a pasted Markdown block. */
  *lines(from = 0): Generator<Span, void> {
    const content = /[^\s\u200b]/g;
    content.lastIndex = from;
    while (content.test(this.text)) {
      const offset = content.lastIndex - 1;
      content.lastIndex = this.lineEnd(offset);
      const text = this.text.slice(offset, content.lastIndex).trimEnd();
      if (!/^```\w*$/.test(text)) yield { text, offset };
    }
  }

  /** Enough of the first lines to tell a format by, each cut to a length that is safe to match. */
  firstLines(count: number): Span[] {
    const lines: Span[] = [];
    for (const { text, offset } of this.lines()) {
      if (lines.push({ text: text.slice(0, 1000), offset }) === count) break;
    }
    return lines;
  }

  /** The end of the `//`, `#` or block comment at `offset`; `offset` itself if none starts there. */
  commentEnd(offset: number): number {
    const { text } = this;
    if (text[offset] === '#' || text.startsWith('//', offset)) return this.lineEnd(offset);
    if (!text.startsWith('/*', offset)) return offset;
    const end = text.indexOf('*/', offset + 2);
    if (end < 0) throw this.error(offset, 'this comment is never closed; expected "*/"');
    return end + 2;
  }

  /** The first offset from `offset` on that is neither blank nor part of a comment. */
  skipFiller(offset: number): number {
    const blanks = /[\s\u200b]*/y;
    for (let at = offset; ;) {
      blanks.lastIndex = at;
      if (!blanks.test(this.text)) return this.text.length;
      at = this.commentEnd(blanks.lastIndex);
      if (at === blanks.lastIndex) return at;
    }
  }
}

function checkSource(source: unknown, file?: string): Source {
  const isBytes = ArrayBuffer.isView(source) && (source as Uint8Array).BYTES_PER_ELEMENT === 1;
  if (typeof source !== 'string' && !isBytes) {
    const detail = `expected a file's text, or its bytes as a Uint8Array, found ${describeValue(source)}`;
    throw new GridmovesError('invalid-input', detail, { file });
  }
  const { length } = source as Source;
  if (length <= LIMITS.fileBytes) return source as Source;
  const detail = `${grouped(length)} bytes are above the limit of 256 MB for a file`;
  throw new GridmovesError('too-large', detail, { file });
}

const LINE_ENDS = ['\r\n', '\r', '\u2028', '\u2029'];

/** Plain line ends, and nothing round the content. Lines and columns stay as they were. */
function tidy(saved: string): string {
  // DOS tools end a file with Ctrl-Z.
  const text = saved
    .slice(saved.startsWith('\ufeff') ? 1 : 0, saved.endsWith('\x1a') ? -1 : undefined)
    // In slices, as one `replace` over a hundred million line ends would exhaust the heap.
    .replace(/[\r\u2028\u2029][^]{0,100000}\n?/g, (slice) =>
      LINE_ENDS.reduce((part, lineEnd) => part.split(lineEnd).join('\n'), slice),
    );
  return withoutAssignment(withoutFence(text));
}

/** A Markdown block may have been copied with its fence. */
function withoutFence(text: string): string {
  const [opening, blank] = /^(\s{0,100})```\w{0,20}(?=\n)/.exec(text) ?? [];
  if (opening === undefined) return text;
  const body = text.slice(opening.length).trimEnd();
  return body.endsWith('\n```') ? blank + body.slice(0, -3) : text;
}

/** The map in `grid = """…"""`, or in a template literal, if the code round it holds no other. */
function withoutAssignment(text: string): string {
  const [before, mark] = /^[^[{<"'`]{0,2000}?= ?r?("""|'''|`)\\?/.exec(text) ?? [];
  if (before === undefined) return text;
  const end = text.indexOf(mark, before.length);
  const [body, after] = [text.slice(before.length, end), text.slice(end + mark.length)];
  const holdsMore = after.includes(mark) || /[[{]\s{0,200}[[{("']/.test(after);
  if (end < 0 || holdsMore || !body.includes('\n')) return text;
  return before.replace(/./g, '') + body.replace(/\n[ \t]{1,200}$/, '');
}
