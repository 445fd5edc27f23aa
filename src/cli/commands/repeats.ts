/** Of a flag that is given twice, commander keeps the last. Here no value is lost in silence. */
import type { Command } from 'commander';

/** A list or a table that has grown keeps what it had; so does a value that was only repeated. */
function keeps(earlier: unknown, later: unknown): boolean {
  if (typeof earlier !== 'object' || typeof later !== 'object') return earlier === later;
  return Object.entries(earlier!).every(([key, item]) => Reflect.get(later!, key) === item);
}

export function refuseLostValues(command: Command): void {
  for (const option of command.options) {
    const key = option.attributeName();
    const event = `option:${option.name()}`;
    let earlier: unknown;
    // Commander's own listener, which sets the value, runs between these two.
    (command as unknown as NodeJS.EventEmitter).prependListener(event, () => {
      const isGiven = command.getOptionValueSource(key) === 'cli';
      earlier = isGiven ? command.getOptionValue(key) : undefined;
    });
    command.on(event, () => {
      if (earlier === undefined || keeps(earlier, command.getOptionValue(key))) return;
      const names = command.options.filter((other) => other.attributeName() === key);
      const flags = names.map(({ long }) => long).join(' or ');
      command.error(`error: ${flags} is given twice, with different values; keep one`);
    });
  }
}
