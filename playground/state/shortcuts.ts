/** Keys, pastes and drops that work anywhere on the page, and the keeping of the focus. */
import type { Mode } from '../model/modes.js';
import { chosenIn } from '../reading/files.js';
import { type Command, COMMANDS } from './commands.js';
import { inputOf } from './input.js';
import type { Workbench } from './workbench.js';

function isIn({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

/** Where text is typed, with a history of its own. The code editor keeps its events to itself. */
const EDITORS = 'textarea';
const FIELDS = `${EDITORS}, select, input:not([type=range], [type=checkbox])`;

/** These work the board even while the focus is still on the button that began the mode. */
const BOARD_KEYS: Readonly<Partial<Record<Mode, readonly string[]>>> = {
  walkthrough: ['ArrowLeft', 'ArrowRight'],
  try: ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Backspace'],
};

const VIEW = [COMMANDS.zoomIn, COMMANDS.zoomOut, COMMANDS.fit, COMMANDS.help];
const PLAYBACK = [COMMANDS.back, COMMANDS.forward, COMMANDS.heat, COMMANDS.flow];

export function focusBoard(): void {
  document.getElementById('board')?.focus({ preventScroll: true });
}

export function isUndoKey({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
  return (ctrlKey || metaKey) && !shiftKey && key.toLowerCase() === 'z';
}

function commandOf(bench: Workbench, event: KeyboardEvent): Pick<Command, 'run'> | undefined {
  const { mode } = bench.page.state;
  const key = event.key.toLowerCase();
  if (isUndoKey(event)) return COMMANDS.undo;
  if (event.ctrlKey || event.metaKey) return key === 'y' || key === 'z' ? COMMANDS.redo : undefined;
  if (key === ' ') return mode === 'try' ? undefined : COMMANDS.play;
  if (isIn(event, FIELDS)) return undefined;
  if (BOARD_KEYS[mode]?.includes(event.key) && !isIn(event, 'input')) {
    return {
      run() {
        focusBoard();
        inputOf(bench).key(event);
      },
    };
  }
  const tool = bench.tools.find((each) => each.key === key);
  if (tool) return { run: ({ editor }) => editor.pickTool(tool.name) };
  const shortcut = key === '=' ? '+' : key.toUpperCase();
  return [...VIEW, ...(mode === 'try' ? [] : PLAYBACK)].find((each) => each.shortcut === shortcut);
}

function listenToKeys(bench: Workbench): void {
  let cameByTab = false;
  let tookKey = false;
  document.addEventListener('pointerdown', () => (cameByTab = false), { capture: true });
  document.addEventListener('keydown', (event) => {
    cameByTab ||= event.key === 'Tab';
    // Enter presses a button, but only Space can tick a box.
    const ticksBox = event.key === ' ' && cameByTab && isIn(event, '[type=checkbox]');
    const isOurs = !(event.defaultPrevented || event.altKey || ticksBox || isIn(event, EDITORS));
    const command = isOurs && !bench.page.state.dialog ? commandOf(bench, event) : undefined;
    tookKey = command !== undefined;
    if (command) event.preventDefault();
    command?.run(bench);
  });
  // A focused button or box acts when Space comes up.
  document.addEventListener('keyup', (event) => void (tookKey && event.preventDefault()));
  // A browser has one history for all fields, and would rewind one whose value is the board's.
  document.addEventListener('beforeinput', (event) => {
    const isBoards = isIn(event, '[type=number]');
    if (isBoards && event.inputType.startsWith('history')) event.preventDefault();
  });
}

function listenToTransfers({ importer }: Workbench): void {
  const take = (event: Event, data: DataTransfer | null): void => {
    const [files, text] = [[...(data?.files ?? [])], data?.getData('text/plain') ?? ''];
    // A spreadsheet puts a picture of its cells on the clipboard beside their text.
    const isText = text.trim() !== '' && files.every(({ type }) => type.startsWith('image/'));
    if (isText ? isIn(event, FIELDS) : files.length === 0) return;
    event.preventDefault();
    if (!isText) return void chosenIn(data as DataTransfer).then((chosen) => importer.take(chosen));
    importer.type(text);
    importer.read();
  };
  const showDropping = (isDropping: boolean): void =>
    void document.body.classList.toggle('dropping', isDropping);

  document.addEventListener('paste', (event) => take(event, event.clipboardData));
  document.addEventListener('dragover', (event) => {
    event.preventDefault();
    showDropping(true);
  });
  document.addEventListener('dragleave', ({ relatedTarget }) => showDropping(!!relatedTarget));
  document.addEventListener('drop', (event) => {
    showDropping(false);
    take(event, event.dataTransfer);
  });
}

/** When whatever has the focus is taken off the page, the focus goes to the dialog or the board. */
function catchDroppedFocus(): void {
  let focused: Node | undefined;
  document.addEventListener('focusin', ({ target }) => (focused = target as Node));
  new MutationObserver(() => {
    if (focused?.isConnected !== false || document.activeElement !== document.body) return;
    const inDialog =
      document.querySelector<HTMLElement>('dialog textarea') ??
      document.querySelector<HTMLElement>('dialog .primary');
    if (inDialog) inDialog.focus();
    else focusBoard();
  }).observe(document.body, { childList: true, subtree: true });
}

export function listenEverywhere(bench: Workbench): void {
  listenToKeys(bench);
  listenToTransfers(bench);
  catchDroppedFocus();
}
