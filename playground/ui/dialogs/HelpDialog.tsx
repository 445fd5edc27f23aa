import type { JSX } from 'preact';
import { Dialog } from './Dialog.js';

const KEYS: Readonly<Record<string, readonly (readonly [keys: string, does: string])[]>> = {
  Anywhere: [
    ['Space', 'Play or pause. Enter presses a button'],
    [', .', 'Step back, step forward'],
    ['Ctrl+Z Ctrl+Shift+Z', 'Undo, redo'],
    ['+ - F', 'Zoom in, zoom out, fit the board'],
    ['H A', 'Heat map, arrows of the flow field'],
    ['V', 'Move, or Hold. The others are on their initials: W for Wall, but N for Thin wall'],
    ['Ctrl+V', 'Open what is on the clipboard'],
  ],
  'On the board': [
    ['← ↑ ↓ →', 'Move the cursor. With Shift, draw with the tool'],
    [
      'Enter',
      'Use the tool. Pick up and put down; begin and end a patrol, a teleporter or a mover',
    ],
    ['0–9', 'Type an opening time or a cost. Tab goes to the next cell'],
    ['Delete', 'Clear the cell'],
    ['Esc', 'Cancel'],
  ],
  'Trying it yourself': [
    ['← ↑ ↓ →', 'Step. Home, End, Page Up and Page Down go diagonally'],
    ['Enter', 'Wait a tick, or choose the next rook, piece or mover. In a fleet, W waits'],
    ['T', 'Take the teleporter'],
    ['Backspace Ctrl+Shift+Z', 'Take back a move, make it again'],
  ],
};

export function HelpDialog(): JSX.Element {
  return (
    <Dialog title="Keys and gestures">
      <p class="note">
        Scroll or pinch to zoom. To pan with any tool, drag with Shift, the middle button or two
        fingers.
      </p>
      {Object.entries(KEYS).map(([place, rows]) => (
        <table key={place} class="keys">
          <caption>{place}</caption>
          <tbody>
            {rows.map(([keys, does]) => (
              <tr key={keys}>
                <td>
                  {keys.split(' ').map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </td>
                <td>{does}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </Dialog>
  );
}
