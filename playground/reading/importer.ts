/** Text or files on their way to becoming the board. Until they do, the board is left alone. */
import type { Hint } from 'gridmoves';
import type { ParseOptions } from 'gridmoves/formats';
import type { Failure } from '../jobs/messages.js';
import { Query } from '../jobs/query.js';
import type { Opened } from './reading.js';
import type { Board } from '../model/board.js';
import { Store } from '../state/store.js';

export interface ImporterState {
  text: string;
  /** When there are any, they are read in place of the text. */
  files: readonly File[];
  /** Files that others have replaced. A map that comes later may name one as its tileset. */
  earlier: readonly File[];
  /** Set in the dialog's fields, until it closes. */
  chosen: ParseOptions;
  /** Offered by an error. They are about that input, and go when it does. */
  accepted: ParseOptions;
  failure?: Failure;
}

const NOTHING = { files: [], earlier: [], chosen: {}, accepted: {}, failure: undefined };

const extensionOf = (name: string): string => name.slice(name.lastIndexOf('.')).toLowerCase();

export class Importer extends Store<ImporterState> {
  readonly reader = new Query('readFiles');

  constructor(
    readonly boardInHand: () => Board,
    onRead: (opened: Opened) => void,
    onFailure: () => void,
  ) {
    super({ ...NOTHING, text: '' });
    this.reader.watch('input', () => {
      const { output, failure } = this.reader.state;
      if (failure) {
        this.set({ failure });
        onFailure();
      } else if (output) {
        this.set({ ...NOTHING, text: '' });
        onRead(output);
      }
    });
  }

  get options(): ParseOptions {
    return { ...this.state.chosen, ...this.state.accepted };
  }

  type(text: string): void {
    this.set({ text, files: [], accepted: {}, failure: undefined });
  }

  /** They join the files in hand if those lack one like them, and otherwise replace them. */
  take(added: readonly File[]): void {
    const { files, earlier, failure } = this.state;
    const missing = failure?.missing;
    const isWanted = ({ name }: File): boolean =>
      missing !== undefined && extensionOf(name).endsWith(extensionOf(missing));
    const others = files.filter(({ name }) => !added.some((file) => file.name === name));
    if (added.some(isWanted)) this.set({ files: [...others, ...added] });
    else this.set({ files: added, earlier: [...others, ...earlier], accepted: {} });
    this.read();
  }

  choose(key: keyof ParseOptions, value: unknown): void {
    const accepted = { ...this.state.accepted };
    delete accepted[key];
    this.set({ chosen: { ...this.state.chosen, [key]: value }, accepted });
  }

  /** A map may have several marks for walls, and they come up one at a time. */
  accept({ option = '', value }: Hint): void {
    const before = this.options[option as keyof ParseOptions];
    const all = Array.isArray(before) && Array.isArray(value) ? [...before, ...value] : value;
    this.set({ accepted: { ...this.state.accepted, [option]: all } });
    this.read();
  }

  read(): void {
    this.set({ failure: undefined });
    const { text, files, earlier } = this.state;
    const sources = files.length > 0 ? files : [text];
    this.reader.ask({ sources, earlier, options: this.options, board: this.boardInHand() });
  }

  /** Stops reading. Only what was typed is kept. */
  abandon(): void {
    this.reader.ask();
    this.set(NOTHING);
  }
}
