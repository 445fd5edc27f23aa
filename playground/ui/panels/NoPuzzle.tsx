/** In place of a panel that works only on the two puzzles. */
import type { JSX } from 'preact';
import { EXAMPLES } from '../../gallery/examples.js';
import { Button, Section } from '../shared/controls.js';
import { useBench } from '../shared/hooks.js';

export function NoPuzzle({ whoTakes }: { whoTakes: string }): JSX.Element {
  const bench = useBench();
  const puzzles = EXAMPLES.filter(({ title }) => ['Minimum time', 'Seven rooks'].includes(title));
  return (
    <Section title="For the two puzzles">
      <p class="note">
        {whoTakes} opening times alone, from corner to corner without standing still, or n rooks on
        an n × n board. This board is neither.
      </p>
      <div class="row">
        {puzzles.map(({ title, board }) => (
          <Button key={title} label={`Open “${title}”`} onClick={() => bench.open(board())} />
        ))}
      </div>
    </Section>
  );
}
