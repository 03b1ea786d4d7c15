import { z } from 'zod';
import { readDay } from '../project/importing/day.ts';
import type { ProjectService } from '../project/service.ts';
import { SkeinError } from '../protocol/errors.ts';
import type { Filter } from '../protocol/filter.ts';
import { classSymbol } from '../protocol/publications.ts';
import { type Flags, readRequest } from './options.ts';

const text = (label: string, help: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().meta({ label, help });

/** The flags that choose documents, for every command that works on some of them. */
export const selectionFlags = z.object({
  query: text('Search', 'Only documents that match this search.'),
  since: text('Since', 'Only documents of this date or later.'),
  until: text('Until', 'Only documents before this date.'),
  person: z
    .array(z.string())
    .optional()
    .meta({ label: 'Person', help: 'Only documents with this address or name.' }),
  custodian: text('Custodian', 'Only documents from this mailbox.'),
  cluster: z
    .array(z.int().nonnegative())
    .optional()
    .meta({ label: 'Cluster', help: 'Only this cluster; 0 is the unassigned.' }),
  label: text('Label', 'Only documents with this label.'),
  prediction: text('Prediction', 'Only documents with this predicted label.'),
  class: text('Class', 'Only patents in this class.'),
  run: z
    .int()
    .positive()
    .optional()
    .meta({ label: 'Run', help: 'Take the clusters from this run and not the latest.' }),
});

export async function readFilter(project: ProjectService, flags: Flags): Promise<Filter> {
  const { since, until, person, cluster, run, custodian, ...rest } = readRequest(selectionFlags, flags);
  return {
    ...rest,
    class: rest.class && classSymbol(rest.class),
    custodian: custodian && (await findCustodian(project, custodian)),
    since: since === undefined ? undefined : readDay(since),
    until: until === undefined ? undefined : readDay(until),
    people: person && (await Promise.all(person.map((name) => findPerson(project, name)))),
    clusters: cluster,
    run: run ?? (await project.call('runs.list', {})).at(0)?.id,
  };
}

async function findCustodian(project: ProjectService, name: string): Promise<string> {
  const known = (await project.call('documents.counts', { filter: {}, facet: 'custodian' })).map(
    ({ value }) => value,
  );
  const found = known.includes(name)
    ? name
    : known.find((other) => other.toLowerCase() === name.toLowerCase());
  if (found === undefined) throw new SkeinError('input', `The project has no mailbox of “${name}”.`);
  return found;
}

async function findPerson(project: ProjectService, name: string): Promise<number> {
  const { people, total } = await project.call('people.find', { name });
  const exact = people.filter((person) =>
    [person.name.toLowerCase(), person.address].includes(name.toLowerCase()),
  );
  const candidates = exact.length > 0 ? exact : people;
  if (candidates.length === 1) return candidates[0].id;
  const examples = candidates
    .slice(0, 3)
    .map((person) => person.address || person.name)
    .join(', ');
  throw new SkeinError(
    'input',
    total === 0
      ? `Nobody in the project is called “${name}”.`
      : `“${name}” fits several people, such as ${examples}.`,
  );
}
