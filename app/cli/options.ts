import { type Command, InvalidArgumentError, Option } from 'commander';
import type { z } from 'zod';
import { SkeinError } from '../protocol/errors.ts';
import { TABLE_SETTINGS } from '../protocol/importing.ts';
import { describeParameters, type Parameter, validate } from '../protocol/parameters.ts';
import { flagOf } from './problems.ts';

/** A command's flags, by their names in camel case. */
export type Flags = Record<string, unknown> & { json?: boolean };

export function parseNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError('It is not a number.');
  return Number(text);
}

function optionFor({ name, help, type, list, choices, default: fallback }: Parameter): Option {
  if (type === 'boolean') return new Option(flagOf(name), help);
  const numeric = type !== 'string';
  const notes = [
    choices && `One of ${choices.join(', ')}.`,
    list && 'May be repeated.',
    !list && fallback !== undefined && `Default: ${JSON.stringify(fallback)}.`,
  ];
  const description = [help, ...notes].filter(Boolean).join(' ');
  const parse = numeric ? parseNumber : String;
  return new Option(`${flagOf(name)} <${numeric ? 'number' : 'value'}>`, description).argParser<unknown>(
    (text, earlier = []) => (list ? [...(earlier as unknown[]), parse(text)] : parse(text)),
  );
}

/** Gives the command a flag for each described field of a request, unless it has that flag already. */
export function addFlags(command: Command, schema: z.ZodObject, except: string[] = []): Command {
  for (const parameter of describeParameters(schema)) {
    const present = command.options.some(({ long }) => long === flagOf(parameter.name));
    if (!present && !except.includes(parameter.name)) command.addOption(optionFor(parameter));
  }
  return command;
}

/** Both `remove --query a --query b`, of which Commander keeps the last, and `--query "$UNSET"` would take too much. */
export function refuseRepeatedOrBlankFlags(command: Command): void {
  const perTable: Set<unknown>[] = [];
  command.on('option:table', () => perTable.forEach((values) => values.clear()));
  for (const option of command.options) {
    const values = new Set<unknown>();
    if (option.attributeName() in TABLE_SETTINGS) perTable.push(values);
    command.on(`option:${option.name()}`, (value) => {
      if (typeof value === 'string' && value.trim() === '')
        throw new SkeinError('usage', `--${option.name()} is blank; give it a value, or leave it out.`);
      if (values.add(value).size > 1 && !Array.isArray(command.getOptionValue(option.attributeName())))
        throw new SkeinError('usage', `--${option.name()} takes one value, but was given several.`);
    });
  }
}

export function readRequest<Schema extends z.ZodType>(schema: Schema, flags: Flags): z.output<Schema> {
  return validate(schema, flags, flagOf);
}
