import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import logo from '../logo.svg?no-inline';
import type { Mode } from '../state/mode.js';
import { Answer } from './Answer.js';
import { AttemptPanel } from './AttemptPanel.js';
import { Button, Remark, Segments } from './controls.js';
import { Gallery } from './Gallery.js';
import { HelpDialog } from './HelpDialog.js';
import { useBench, useStore } from './hooks.js';
import { Inspector } from './Inspector.js';
import { OpenDialog } from './OpenDialog.js';
import { RulesPanel } from './RulesPanel.js';
import { SaveDialog, ShareDialog } from './SaveDialogs.js';
import { Stage } from './Stage.js';
import { WalkthroughPanel } from './WalkthroughPanel.js';

const MODES: Record<Mode, string> = {
  plan: 'Edit',
  walkthrough: 'Walkthrough',
  try: 'Try it yourself',
};
const DIALOGS = { open: OpenDialog, save: SaveDialog, share: ShareDialog, help: HelpDialog };

export function App(): JSX.Element {
  const { page } = useBench();
  const { mode, dialog, notice } = useStore(page);
  const OpenOne = dialog && DIALOGS[dialog];
  return (
    <div class="app">
      <Header />
      <Gallery />
      <main>
        <Answer />
        <div class="modes">
          <Segments
            label="Mode"
            value={mode}
            options={MODES}
            onChange={(next) => page.set({ mode: next })}
          />
        </div>
        <Stage />
        <div class="panel">
          {mode === 'plan' && <Inspector />}
          {mode === 'plan' && <RulesPanel />}
          {mode === 'walkthrough' && <WalkthroughPanel />}
          {mode === 'try' && <AttemptPanel />}
        </div>
      </main>
      {notice && (
        <div class="notice">
          <Remark tone="bad" isAlert>
            {notice}
          </Remark>
          <Button
            look="bare"
            icon="close"
            label="Dismiss"
            onClick={() => page.set({ notice: undefined })}
          />
        </div>
      )}
      {OpenOne && <OpenOne />}
    </div>
  );
}

function Header(): JSX.Element {
  const { page, editor } = useBench();
  const { theme } = useStore(page);
  const { title } = useStore(editor).scene;
  const other = theme === 'dark' ? 'light' : 'dark';
  useEffect(() => void (document.title = `${title} · gridmoves`), [title]);
  return (
    <header class="top">
      <h1>
        <img src={logo} alt="" width={28} height={28} />
        gridmoves
      </h1>
      <p>The best way across a grid, found and checked.</p>
      <Button
        look="bare"
        icon="help"
        label="Keys and gestures"
        shortcut="?"
        onClick={() => page.set({ dialog: 'help' })}
      />
      <Button
        look="bare"
        icon="theme"
        label={`Use the ${other} theme`}
        onClick={() => page.set({ theme: other })}
      />
      <Button icon="open" label="Open" onClick={() => page.set({ dialog: 'open' })} />
      <Button icon="save" label="Save" onClick={() => page.set({ dialog: 'save' })} />
      <Button
        look="primary"
        icon="share"
        label="Share"
        onClick={() => page.set({ dialog: 'share' })}
      />
    </header>
  );
}
