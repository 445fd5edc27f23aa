import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { CodePanel } from '../editor/CodePanel.js';
import { type Mode, modesOf } from '../model/modes.js';
import { keeping } from '../storage/shelf.js';
import { Answer } from './panels/Answer.js';
import { AttemptPanel } from './panels/AttemptPanel.js';
import { Alert, CommandButton, IconButton, Segments } from './shared/controls.js';
import { FleetPanel } from './panels/FleetPanel.js';
import { RunningPanel, Throughput } from './panels/RunningPanel.js';
import { Gallery } from './Gallery.js';
import { HelpDialog } from './dialogs/HelpDialog.js';
import { useBench, useIsNarrow, useLasting, useStore } from './shared/hooks.js';
import { Inspector } from './panels/Inspector.js';
import { Legend } from './stage/Legend.js';
import { OpenDialog } from './dialogs/OpenDialog.js';
import { RulesPanel } from './panels/RulesPanel.js';
import { SaveDialog, ShareDialog } from './dialogs/SaveDialogs.js';
import { Stage } from './stage/Stage.js';
import { WalkthroughPanel } from './panels/WalkthroughPanel.js';
import logo from '../logo.svg?no-inline';

/** Each mode's name, and what stands beside the board in it. */
const MODES: Record<Mode, readonly [label: string, ...panels: (() => JSX.Element | null)[]]> = {
  plan: ['Edit', Inspector, FleetPanel, RulesPanel],
  walkthrough: ['Walkthrough', WalkthroughPanel],
  code: ['Code', CodePanel],
  try: ['Try it yourself', AttemptPanel],
  run: ['Keep running', RunningPanel, Inspector],
};
const DIALOGS = { open: OpenDialog, save: SaveDialog, share: ShareDialog, help: HelpDialog };

export function App(): JSX.Element {
  const { page, editor, importer } = useBench();
  const { mode, dialog, notice } = useStore(page);
  const modes = modesOf(useStore(editor).board);
  const isNarrow = useIsNarrow();
  const [, ...panels] = MODES[mode];
  // A dropped file that is slow to read shows as much, and can then be called off.
  const isSlowToRead = useLasting(useStore(importer.reader).isBusy, 1000);
  useEffect(() => page.set(isSlowToRead ? { dialog: 'open' } : {}), [isSlowToRead]);
  const dismiss = (): void => page.set({ notice: undefined });
  const OpenOne = dialog && DIALOGS[dialog];
  return (
    <div class="app">
      <Header />
      <Gallery />
      <main data-mode={mode}>
        {mode === 'run' ? <Throughput /> : <Answer />}
        <div class="modes">
          <Segments
            label="Mode"
            value={mode}
            options={Object.fromEntries(modes.map((name) => [name, MODES[name][0]]))}
            onChange={(next) => page.set({ mode: next as Mode })}
          />
        </div>
        <Stage />
        <div class="panel">
          <StorageWarning />
          {panels.map((Panel, i) => (
            <Panel key={`${mode} ${i}`} />
          ))}
          {isNarrow && <Legend />}
        </div>
      </main>
      {notice && (
        <div class="notice">
          <Alert>{notice}</Alert>
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
      {OpenOne && <OpenOne />}
    </div>
  );
}

function StorageWarning(): JSX.Element | null {
  if (useStore(keeping).refused.length === 0) return null;
  return (
    <div class="section">
      <Alert>
        This browser is not storing your work, so a reload will lose it. Save what you want to keep.
      </Alert>
    </div>
  );
}

function Header(): JSX.Element {
  const { page, editor } = useBench();
  const { theme } = useStore(page);
  const { title } = useStore(editor).board;

  const other = theme === 'dark' ? 'light' : 'dark';
  useEffect(() => void (document.title = `${title} · gridmoves`), [title]);
  return (
    <header class="top">
      <h1>
        <img src={logo} alt="" width={28} height={28} />
        gridmoves
      </h1>
      <p>The best way across a grid, found and checked.</p>
      <CommandButton name="help" />
      <IconButton
        icon="theme"
        label={`Use the ${other} theme`}
        onClick={() => page.set({ theme: other })}
      />
      <CommandButton name="open" look="plain" />
      <CommandButton name="save" look="plain" />
      <CommandButton name="share" look="primary" />
    </header>
  );
}
