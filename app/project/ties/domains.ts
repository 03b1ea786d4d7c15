import { isPublicProvider } from '../../corpus/people/addresses.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { DomainRow } from '../../protocol/ties.ts';
import type { Project } from '../../store/project.ts';
import { readStandings } from '../../store/ties/standings.ts';
import { cachedAnswer } from '../search/cached.ts';
import { findDocuments } from '../search/selection.ts';
import { eachMessage, keysOf } from './messages.ts';
import { standingOf } from './routes.ts';

function countDomains(project: Project, filter: Filter): Omit<DomainRow, 'inside' | 'counsel'>[] {
  const tallies = new Map<string, { people: Set<number>; sent: number; received: number }>();
  const tallyOf = (domain: string): { people: Set<number>; sent: number; received: number } => {
    const tally = tallies.get(domain) ?? { people: new Set(), sent: 0, received: 0 };
    tallies.set(domain, tally);
    return tally;
  };
  for (const { senders, recipients } of eachMessage(project, findDocuments(project, filter))) {
    for (const { domain, person } of [...senders, ...recipients])
      if (domain) tallyOf(domain).people.add(person);
    for (const domain of keysOf(senders, (party) => party.domain)) tallyOf(domain).sent++;
    for (const domain of keysOf(recipients, (party) => party.domain)) tallyOf(domain).received++;
  }
  return Array.from(tallies, ([domain, { people, sent, received }]) => ({
    domain,
    people: people.size,
    sent,
    received,
    isPublic: isPublicProvider(domain),
  })).sort((a, b) => b.sent + b.received - a.sent - a.received);
}

/** The busiest first. */
export function listDomains(project: Project, filter: Filter): DomainRow[] {
  const [inside, counsel] = [readStandings(project, 'inside'), readStandings(project, 'counsel-domain')];
  return cachedAnswer(project, { name: 'domains', filter, areas: ['people'] }, () =>
    countDomains(project, filter),
  ).map((row) => ({
    ...row,
    inside: standingOf(row.domain, inside),
    counsel: standingOf(row.domain, counsel),
  }));
}
