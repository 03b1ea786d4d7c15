// The filters that ask where a message went.

import { isPublicProvider } from '../../corpus/people/addresses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { MailRoute } from '../../protocol/mail-routes.ts';
import type { Standing } from '../../protocol/ties.ts';
import { readParticipation } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { readStandings } from '../../store/ties/standings.ts';
import { eachMessage, type Message, type Party, readParties } from './messages.ts';

/** The domain itself, and then each that it is a subdomain of. */
export function withParents(domain: string): string[] {
  return domain.split('.').map((_, at, labels) => labels.slice(at).join('.'));
}

export function standingOf(domain: string, named: ReadonlySet<string>): Standing {
  if (named.has(domain)) return 'named';
  return withParents(domain).some((parent) => named.has(parent)) ? 'inherited' : null;
}

function atDomains(parties: Party[], named: ReadonlySet<string>): Party[] {
  const byDomain = Map.groupBy(parties, ({ domain }) => domain);
  return [...byDomain].flatMap(([domain, theirs]) => (standingOf(domain, named) ? theirs : []));
}

const hasInternetDomain = ({ domain }: Party): boolean => domain !== '' && !domain.startsWith('/');

/** A bare name or an Exchange address is inside if its person is, and is otherwise on neither side. */
function readSides(project: Project): Record<'inside' | 'outside', Set<Party>> {
  const domains = readStandings(project, 'inside');
  if (domains.size === 0)
    throw new SkeinError(
      'input',
      'No domain is confirmed as inside the organisation yet. Confirm one under People, Domains, or with “skein domains --inside”.',
    );
  const parties = [...readParties(project).values()];
  const inside = new Set(atDomains(parties, domains));
  const insiders = new Set([...inside].map(({ person }) => person));
  for (const party of parties) if (!hasInternetDomain(party) && insiders.has(party.person)) inside.add(party);
  return { inside, outside: new Set(parties.filter(hasInternetDomain)).difference(inside) };
}

/** A person is counsel under every address. A firm is counsel only under its own. */
function readCounsel(project: Project): Set<Party> {
  const [firms, named] = [readStandings(project, 'counsel-domain'), readStandings(project, 'counsel-person')];
  if (firms.size + named.size === 0)
    throw new SkeinError(
      'input',
      'Nobody is named as counsel yet. Name people or firms under People, Domains, or with “skein domains --counsel”.',
    );
  const parties = [...readParties(project).values()];
  const people = new Set(parties.filter(({ written }) => named.has(written)).map(({ person }) => person));
  return new Set([...parties.filter(({ person }) => people.has(person)), ...atDomains(parties, firms)]);
}

function testOf(project: Project, route: MailRoute): (message: Message) => boolean {
  const has = (parties: Party[], among: Set<Party>): boolean => parties.some((party) => among.has(party));
  if (route === 'counsel') {
    const counsel = readCounsel(project);
    return ({ senders, recipients }) => has(senders, counsel) || has(recipients, counsel);
  }
  const { inside, outside } = project.cached('sides', ['corpus', 'people', 'standings'], null, () =>
    readSides(project),
  );
  switch (route) {
    case 'outbound':
      return ({ senders, recipients }) => has(senders, inside) && has(recipients, outside);
    case 'inbound':
      return ({ senders }) => has(senders, outside);
    case 'internal':
      return ({ senders, recipients }) =>
        has(senders, inside) && has(recipients, inside) && !has(recipients, outside);
    case 'private': {
      const accounts = new Set([...outside].filter(({ domain }) => isPublicProvider(domain)));
      return ({ senders, recipients }) => has(senders, inside) && has(recipients, accounts);
    }
  }
}

function findMessages(project: Project, passes: (message: Message) => boolean): number[] {
  const found: number[] = [];
  const documents = readParticipation(project).documents.filter((id, at, all) => id !== all[at - 1]);
  for (const message of eachMessage(project, documents)) if (passes(message)) found.push(message.document);
  return found;
}

export function findByRoute(project: Project, route: MailRoute): number[] {
  return project.cached(`mail ${route}`, ['corpus', 'people', 'standings'], null, () =>
    findMessages(project, testOf(project, route)),
  );
}

export function findBetweenDomains(project: Project, [from, to]: [string, string]): number[] {
  // The window shows both directions of a tie at once.
  return project.cached(`domain tie ${from < to ? 'up' : 'down'}`, ['corpus'], [from, to], () =>
    findMessages(
      project,
      ({ senders, recipients }) =>
        senders.some(({ domain }) => domain === from) && recipients.some(({ domain }) => domain === to),
    ),
  );
}
