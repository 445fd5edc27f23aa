/** Text or files on their way to becoming the board. Until they do, the board is left alone. */
import type { Hint } from 'gridmoves';
import type { ParseOptions } from 'gridmoves/formats';
import type { Failure } from '../jobs/messages.js';
import { inWorker, Query } from '../jobs/query.js';
import { baseOf, type Chosen } from './files.js';
import type { Opened } from './reading.js';
import type { Board } from '../model/board.js';
import { Store } from '../state/store.js';

export interface ImporterState {
  text: string;
  /** When there are any, they are read in place of the text. */
  files: readonly Chosen[];
  /** Read only if one of the others names them: those deeper in a folder, and those chosen before. */
  spare: readonly Chosen[];
  /** Set in the dialog's fields, until it closes. */
  chosen: ParseOptions;
  /** Offered by an error. They are about that input, and go when it does. */
  accepted: ParseOptions;
  failure?: Failure;
}

const NO_FILES = { files: [], spare: [], accepted: {}, failure: undefined };
const NOTHING = { ...NO_FILES, chosen: {} };

const depthOf = ({ path }: Chosen): number => path.split('/').length;

export class Importer extends Store<ImporterState> {
  readonly reader = new Query(inWorker('readFiles'));
  /** A plan that waits for its problem is tried with the next files. If it does not fit, it is dropped. */
  #withoutPlan?: readonly Chosen[];
  /** The options with which the files in hand were read. They are not meant for others. */
  #tried: ParseOptions = {};

  constructor(
    readonly boardInHand: () => Board,
    onRead: (opened: Opened) => void,
    onFailure: () => void,
  ) {
    super({ ...NOTHING, text: '' });
    this.reader.watch('input', () => {
      const { output, failure } = this.reader.state;
      if (failure && this.#withoutPlan) {
        this.set({ files: this.#withoutPlan });
        this.read();
      } else if (failure) {
        this.set({ failure });
        onFailure();
      } else if (output) {
        this.set({ ...NOTHING, text: '' });
        this.#tried = {};
        onRead(output);
      }
    });
  }

  get options(): ParseOptions {
    return { ...this.state.chosen, ...this.state.accepted };
  }

  type(text: string): void {
    this.set({ ...NO_FILES, text });
  }

  /** They join the files in hand only if they hold the one that those lack. Otherwise they replace them. */
  take(added: readonly Chosen[]): void {
    const { files, spare, failure } = this.state;
    const missing = failure?.missing;
    const top = added.reduce((least, each) => Math.min(least, depthOf(each)), Infinity);
    const upper = added.filter((each) => depthOf(each) === top);
    const deeper = added.filter((each) => depthOf(each) > top);
    const fitting = added.filter(({ path }) => missing && baseOf(path) === baseOf(missing));
    const besides = (newer: readonly Chosen[], older: readonly Chosen[]): Chosen[] => [
      ...newer,
      ...older.filter(({ path }) => !newer.some((each) => each.path === path)),
    ];
    if (missing && fitting.length > 0) {
      // A file that is picked when one is asked for is that one, whatever folder it is in.
      const isAnswer = (each: Chosen): boolean =>
        fitting.length === 1 && each === fitting[0] && top === 1;
      const answers = added.map((each) => (isAnswer(each) ? { ...each, path: missing } : each));
      this.set(
        failure.isNamed ? { spare: besides(answers, spare) } : { files: besides(added, files) },
      );
    } else if (missing === '')
      this.set({ files: besides(upper, files), spare: besides(deeper, spare) });
    else {
      const isSameFile = upper.some(({ path }) => files.some((file) => file.path === path));
      const chosen = Object.entries(this.state.chosen).filter(
        ([key, value]) => isSameFile || value !== this.#tried[key as keyof ParseOptions],
      );
      const older = besides(files, spare);
      this.set({
        files: upper,
        spare: besides(deeper, older),
        accepted: {},
        chosen: Object.fromEntries(chosen),
      });
    }
    this.read();
    if (missing === '') this.#withoutPlan = upper;
  }

  choose(key: keyof ParseOptions, value: unknown): void {
    const accepted = { ...this.state.accepted };
    delete accepted[key];
    this.set({ chosen: { ...this.state.chosen, [key]: value }, accepted });
  }

  /** A map may have several marks for walls, and they come up one at a time. */
  accept({ option = '', value, also }: Hint): void {
    const before = this.options[option as keyof ParseOptions];
    const all =
      Array.isArray(before) && Array.isArray(value) ? [...new Set([...before, ...value])] : value;
    this.set({ accepted: { ...this.state.accepted, ...also, [option]: all } });
    this.read();
  }

  read(): void {
    this.set({ failure: undefined });
    [this.#withoutPlan, this.#tried] = [undefined, this.state.chosen];
    const { text, files, spare } = this.state;
    this.reader.ask({ text, files, spare, options: this.options, board: this.boardInHand() });
  }

  /** Stops reading. Only what was typed is kept. */
  abandon(): void {
    this.reader.ask();
    this.#tried = {};
    this.set(NOTHING);
  }
}
