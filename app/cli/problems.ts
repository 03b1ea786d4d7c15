import type { Problem } from '../protocol/errors.ts';

export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** The message, and then the flags that bear on it. */
export function describeProblem({ message, settings = [] }: Problem): string {
  if (settings.length === 0) return message;
  const flags = settings.map(({ name, value }) => flagOf(name) + (value === undefined ? '' : ` ${value}`));
  return `${message} See ${new Intl.ListFormat('en-GB').format(flags)}.`;
}
