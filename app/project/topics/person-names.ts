import type { PersonNames } from '../../analysis/topics/name-parts.ts';
import { readPeople } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';

/** Of correspondents, who greet and sign. */
export function readPersonNames(project: Project): PersonNames {
  const names = { given: new Set<string>(), family: new Set<string>() };
  const people = [...readPeople(project).values()];
  // A firm's mailbox is often named after the firm, which then has a domain too.
  const firms = new Set(
    people.map(({ address }) => address.split('@').at(1)?.split('.').at(-2)?.split('-')[0]),
  );
  for (const { name, address, kind } of people) {
    if (kind !== 'person' || address === '') continue;
    const written = (name || address).split(/[@/(]/)[0].split(',').reverse().join(' ');
    const words: string[] = written.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
    if (words.length < 2 || words.length > 3) continue;
    const domain = address.split('@').at(1) ?? '';
    if (firms.has(words[0]) || domain.split('.').includes(words[0])) continue;
    names.given.add(words[0]);
    names.family.add(words[words.length - 1]);
  }
  return names;
}
