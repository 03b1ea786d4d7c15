// Who is inside, and who is counsel: what Skein proposes, and the analyst's word.

import { readAddress } from '../../corpus/people/addresses.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Organisation } from '../../protocol/ties.ts';
import { type Change, recordEdit } from '../../store/history/edits.ts';
import { currentPerson, readPeople } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { readStandings, type StandingKind } from '../../store/ties/standings.ts';
import { listDomains } from './domains.ts';
import { readParties } from './messages.ts';
import { standingOf, withParents } from './routes.ts';

type Request = Record<'inside' | 'notInside' | 'counsel' | 'notCounsel', string[]> & {
  counselPeople: number[];
};

const organisationOf = (domain: string): string =>
  readAddress(domain.startsWith('/') ? domain : `@${domain}`).organisation;

/** `example.org` for `mail.example.org`. */
function registeredDomain(domain: string): string {
  const name = organisationOf(domain);
  return withParents(domain).findLast((parent) => parent.startsWith(`${name}.`)) ?? domain;
}

/** The domains that share a name with a confirmed one or, before any is, with the one that receives most. */
function proposeInside(project: Project, inside: Set<string>): string[] {
  const rows = project.cached('domains of organisations', ['corpus'], null, () =>
    listDomains(project, { analysis: WHOLE_PROJECT, withSetAside: true })
      .map(({ domain, received }) => ({ domain, received, name: organisationOf(domain) }))
      .filter(({ name }) => name !== ''),
  );
  const leading = rows.toSorted((a, b) => b.received - a.received).slice(0, 1);
  const known = inside.size > 0 ? [...inside] : leading.map(({ domain }) => domain);
  const names = new Set(known.map(organisationOf));
  const alike = rows.filter(({ domain, name }) => names.has(name) && !standingOf(domain, inside));
  return [...new Set(alike.map(({ domain }) => registeredDomain(domain)))];
}

export function readOrganisation(project: Project): Organisation {
  const inside = readStandings(project, 'inside');
  const parties = [...readParties(project).values()];
  return {
    inside: [...inside],
    proposed: proposeInside(project, inside),
    counselDomains: [...readStandings(project, 'counsel-domain')],
    counselPeople: [...readStandings(project, 'counsel-person')].map((written) => {
      const party = parties.find((one) => one.written === written);
      return { written, name: (party && readPeople(project).get(party.person)?.name) ?? written };
    }),
  };
}

/** As people type one: `@Example.org`, `*.example.org`. */
function tidy(typed: string): string {
  return typed
    .trim()
    .toLowerCase()
    .replace(/^\*?[@.]|[.,;]$/g, '');
}

/** What the project does not know is refused, since a slip would silently match nothing. */
function findDomain(project: Project, typed: string): string {
  const wanted = tidy(typed);
  const isKnown = readParties(project)
    .values()
    .some(({ domain }) => domain === wanted || (wanted.includes('.') && domain.endsWith(`.${wanted}`)));
  if (wanted === '' || !isKnown)
    throw new SkeinError('input', `Nobody in the project has an address at the domain “${typed}”.`);
  return wanted;
}

function findCounsel(project: Project, typed: string): [StandingKind, string] {
  const wanted = tidy(typed);
  if (!wanted.includes('@')) return ['counsel-domain', findDomain(project, typed)];
  if (
    !readParties(project)
      .values()
      .some(({ address }) => address === wanted)
  )
    throw new SkeinError('input', `Nobody in the project has the address “${typed}”.`);
  return ['counsel-person', wanted];
}

function spellingOf(project: Project, id: number): string {
  const person = currentPerson(project, id);
  const theirs = [...readParties(project).values()].filter((party) => party.person === person);
  const main = readPeople(project).get(person)?.address;
  const party = theirs.find(({ address }) => address === main) ?? theirs.at(0);
  if (!party) throw new SkeinError('input', 'That person is no longer in the project.');
  return party.written;
}

function findNamed(project: Project, kinds: StandingKind[], typed: string): [StandingKind, string] {
  for (const kind of kinds) {
    const named = readStandings(project, kind);
    const name = [typed, tidy(typed)].find((form) => named.has(form));
    if (name !== undefined) return [kind, name];
    const parent = withParents(tidy(typed)).find((domain) => named.has(domain));
    if (parent !== undefined)
      throw new SkeinError('input', `“${typed}” follows ${parent}. Take that back instead.`);
  }
  throw new SkeinError(
    'input',
    `“${typed}” is not named as ${kinds.includes('inside') ? 'inside' : 'counsel'}.`,
  );
}

export function editOrganisation(project: Project, request: Request): void {
  const isNew = ([kind, name]: [StandingKind, string]): boolean => !readStandings(project, kind).has(name);
  const inside = request.inside.map((typed): [StandingKind, string] => [
    'inside',
    findDomain(project, typed),
  ]);
  const counsel = [
    ...request.counsel.map((typed) => findCounsel(project, typed)),
    ...request.counselPeople.map((id): [StandingKind, string] => ['counsel-person', spellingOf(project, id)]),
  ];
  const steps = [
    {
      as: 'no longer inside',
      row: null,
      keys: request.notInside.map((typed) => findNamed(project, ['inside'], typed)),
    },
    {
      as: 'no longer counsel',
      row: null,
      keys: request.notCounsel.map((typed) =>
        findNamed(project, ['counsel-person', 'counsel-domain'], typed),
      ),
    },
    { as: 'inside', row: {}, keys: inside.filter(isNew) },
    { as: 'counsel', row: {}, keys: counsel.filter(isNew) },
  ].filter(({ keys }) => keys.length > 0);
  if (steps.length === 0) return;
  recordEdit(
    project,
    `Mark ${steps.map(({ as, keys }) => `${keys.map(([, name]) => name).join(', ')} as ${as}`).join('; ')}`,
    steps.flatMap(({ keys, row }) => keys.map((key): Change => ({ table: 'standings', key, row }))),
  );
}
