import type { Command } from 'commander';
import { TABLE_SETTINGS } from '../protocol/importing.ts';

/** Adds `--table`. The flags for tables that follow one are gathered under `tables`, and are that table's alone. */
export function addTableFlag(command: Command): Command {
  const tables: Record<string, unknown>[] = [];
  const shared: Record<string, unknown> = {};
  command.option(
    '--table <file>',
    'The column, sheet, date, decimal and encoding flags that follow are for this table alone. May be repeated.',
    (path) => [tables.push({ path })],
  );
  const options = command.options.filter((option) => option.attributeName() in TABLE_SETTINGS);
  for (const option of options)
    command.on(`option:${option.name()}`, (value) => {
      (tables.at(-1) ?? shared)[option.attributeName()] = value;
    });
  return command.hook('preAction', () => {
    if (tables.length === 0) return;
    for (const name of Object.keys(TABLE_SETTINGS)) command.setOptionValue(name, shared[name]);
    command.setOptionValue('tables', tables);
  });
}
