import { SkeinError } from '../protocol/errors.ts';

const EXAMPLES = 8;

/** As it is written, or else the only one that differs in letter case alone. */
export function findValue(name: string, known: string[], noun: string, owner = 'The project'): string {
  if (known.includes(name)) return name;
  const alike = known.filter((other) => other.toLowerCase() === name.trim().toLowerCase());
  if (alike.length === 1) return alike[0];
  const offered = alike.length > 0 ? alike : known;
  const examples = offered.slice(0, EXAMPLES).map((value) => `“${value}”`);
  if (offered.length > EXAMPLES) examples.push('and others');
  throw new SkeinError(
    'input',
    `${owner} has no ${noun} “${name}”; it has ${examples.join(', ') || 'none'}.`,
  );
}
