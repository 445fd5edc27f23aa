import { render } from 'preact';
import { listenEverywhere } from './state/shortcuts.js';
import { followTheme } from './state/theme.js';
import { openWorkbench } from './storage/startup.js';
import { App } from './ui/App.js';
import { BenchContext } from './ui/shared/hooks.js';
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/stage.css';
import './styles/board.css';
import './styles/panel.css';
import './styles/running.css';
import './styles/dialogs.css';

const bench = await openWorkbench();
followTheme(bench);
listenEverywhere(bench);
render(
  <BenchContext.Provider value={bench}>
    <App />
  </BenchContext.Provider>,
  document.getElementById('root') as HTMLElement,
);
