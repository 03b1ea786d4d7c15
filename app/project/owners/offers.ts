import { type Applicant, findCandidates } from '../../corpus/owners/candidates.ts';
import { weighApplicants } from '../../corpus/owners/evidence.ts';
import type { Evidence } from '../../corpus/people/merge-evidence.ts';
import type { MergeSide } from '../../protocol/merges.ts';
import { readHoldings } from '../../store/merges/merges.ts';
import { readParents, topOf } from '../../store/owners/parents.ts';
import { readPeople } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { readApplicants } from './applicants.ts';

/** Pairs of applicants that may be one firm. Two that the analyst has put in one group are settled. */
export function weighOwners(project: Project): { sides: MergeSide[]; evidence: Evidence[] }[] {
  const { pairs, ambiguous } = findCandidates(readApplicants(project));
  if (pairs.length === 0) return [];
  const [people, parents, holdings] = [readPeople(project), readParents(project), readHoldings(project)];
  const nameOf = (person: number): string => people.get(person)?.name ?? '';
  const sideOf = ({ id, names, documents }: Applicant): MergeSide => {
    const dates = [...documents]
      .flatMap((document) => holdings.get(document)?.date ?? [])
      .sort((a, b) => a - b);
    return {
      ...{ id, name: nameOf(id), address: '', addresses: [], documents: documents.size, sent: 0 },
      spellings: names.map(({ written }) => written).filter((written) => written !== nameOf(id)),
      first: dates.at(0) ?? null,
      last: dates.at(-1) ?? null,
    };
  };
  return pairs
    .filter(([a, b]) => topOf(parents, a.id) !== topOf(parents, b.id))
    .flatMap((pair) => {
      const evidence = weighApplicants(
        pair,
        pair.some((one) => ambiguous.has(one)),
        nameOf,
      );
      return evidence.length > 0 ? { sides: pair.map(sideOf), evidence } : [];
    });
}
