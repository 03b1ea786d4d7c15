import { DisjointSets } from '../../corpus/disjoint-sets.ts';
import { type Applicant, isInOtherScript } from '../../corpus/owners/candidates.ts';
import { readFirmName } from '../../corpus/owners/firm-names.ts';
import { toComparable } from '../../corpus/owners/likeness.ts';
import { wordsOfName } from '../../corpus/people/names.ts';
import { listFilings } from '../../store/owners/inventions.ts';
import { listApplicantSpellings } from '../../store/owners/spellings.ts';
import { readParticipation, readPeople, ROLES } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';

const CYRILLIC_OFFICES = new Set(['RU', 'SU', 'EA', 'UA', 'BY', 'BG', 'KZ']);

/** By document: a number that the patents of one family, or with a priority in common, share. */
function readInventions(project: Project): { inventionOf: Map<number, number>; inCyrillic: Set<number> } {
  const filings = listFilings(project);
  const sets = new DisjointSets(filings.length);
  filings.forEach(({ family, priorities }, at) => {
    for (const key of [`family ${family}`, ...priorities]) sets.joinOn(key, at);
  });
  return {
    inventionOf: new Map(filings.map(({ document }, at) => [document, filings[sets.find(at)].document])),
    inCyrillic: new Set(
      filings
        .filter(({ jurisdiction }) => CYRILLIC_OFFICES.has(jurisdiction ?? ''))
        .map(({ document }) => document),
    ),
  };
}

/** The applicants that are not known to be people, each with what its patents say about it. */
export function readApplicants(project: Project): Applicant[] {
  const everyone = readPeople(project);
  const applicants = new Map<number, Applicant>();
  for (const [id, spellings] of Map.groupBy(listApplicantSpellings(project), ({ person }) => person)) {
    const names = spellings.map(({ name }) => toComparable(readFirmName(name)));
    if (everyone.get(id)?.kind !== 'organisation' && !names.some(({ form }) => form)) continue;
    const [documents, ownInventions] = [new Set<number>(), new Set<number>()];
    applicants.set(id, { id, names, documents, ownInventions, inventors: new Map(), isTranscribed: false });
  }
  if (applicants.size === 0) return [];

  const { inventionOf, inCyrillic } = readInventions(project);
  const { documents, people, roles } = readParticipation(project);
  for (const [document, entries] of Map.groupBy(documents.keys(), (at) => documents[at])) {
    const named = (role: string): number[] => [
      ...new Set(entries.filter((at) => ROLES[roles[at]] === role).map((at) => people[at])),
    ];
    const firms = named('applicant').flatMap((id) => applicants.get(id) ?? []);
    const invention = inventionOf.get(document) ?? document;
    for (const { documents: theirs, ownInventions, inventors } of firms) {
      theirs.add(document);
      if (firms.length === 1) ownInventions.add(invention);
      for (const inventor of named('inventor'))
        inventors.set(inventor, (inventors.get(inventor) ?? new Set<number>()).add(invention));
    }
  }

  const isOwnInventor = ({ names, inventors }: Applicant): boolean =>
    names.every(({ isFirm }) => !isFirm) &&
    inventors.keys().some((id) => wordsOfName(everyone.get(id)?.name ?? '').includes(names[0].words[0]));
  return [...applicants.values()]
    .filter((applicant) => applicant.documents.size > 0 && !isOwnInventor(applicant))
    .map((applicant) => ({
      ...applicant,
      isTranscribed: applicant.documents.isSubsetOf(inCyrillic) || isInOtherScript(applicant),
    }));
}
