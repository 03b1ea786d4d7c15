import { readOwnerList } from '../../corpus/owners/list.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Jobs } from '../../protocol/jobs.ts';
import type { AppliedOwnerList } from '../../protocol/owners.ts';
import type { Change } from '../../store/history/edits.ts';
import { lineOf, readParents } from '../../store/owners/parents.ts';
import { addParentName, listApplicantSpellings } from '../../store/owners/spellings.ts';
import type { Project } from '../../store/project.ts';
import type { Job } from '../context.ts';
import { editPeople, move, nameOf, partiesOf, setParent } from '../people/edits.ts';
import { type ListedFirm, matchList } from './match-list.ts';

type Tally = Omit<AppliedOwnerList, 'rows' | 'matched'>;

const peopleOf = ({ spellings }: ListedFirm): number[] => [...new Set(spellings.map(({ person }) => person))];

/** A person is known by one of their own parties. */
const anchorOf = ({ spellings }: ListedFirm): number =>
  (spellings.find(({ party, person }) => party === person) ?? spellings[0]).party;

/** Refuses a list that, with the project's own groups, would close a circle. */
function refuseCircles(project: Project, firms: ListedFirm[]): void {
  const parents = new Map(readParents(project));
  for (const firm of firms.filter(({ parent }) => parent))
    for (const person of peopleOf(firm)) parents.delete(person);
  for (const firm of firms) {
    let above = firm.parent;
    while (above?.spellings.length === 0) above = above.parent;
    if (!above) continue;
    const parent = above.spellings[0].person;
    for (const person of peopleOf(firm).filter((one) => one !== parent)) {
      if (lineOf(parents, parent).includes(person))
        throw new SkeinError(
          'input',
          `The list puts “${firm.name}” under “${above.name}”, which belongs to it in this project; take that out of its group first.`,
        );
      parents.set(person, parent);
    }
  }
}

function applyFirms(project: Project, listed: ListedFirm[]): Tally {
  const firms = listed.filter(({ spellings }) => spellings.length > 0);
  refuseCircles(project, firms);
  const parents = readParents(project);
  const claimants = Map.groupBy(firms.flatMap(peopleOf), (person) => person);
  const tally = {
    merged: 0,
    split: [...claimants.values()].filter(({ length }) => length > 1).length,
    renamed: 0,
    grouped: 0,
  };
  const changes: Change[] = [];

  // A parent with no patents here is added only where one of its subsidiaries has some.
  const added = new Map<ListedFirm, number>();
  const partyOf = (firm: ListedFirm): number => {
    if (firm.spellings.length > 0) return anchorOf(firm);
    const party = added.get(firm) ?? addParentName(project, firm.name);
    if (!added.has(firm) && firm.parent) changes.push(...setParent([party], partyOf(firm.parent)));
    added.set(firm, party);
    return party;
  };

  for (const firm of firms) {
    const people = peopleOf(firm);
    const isParted = (person: number): boolean => (claimants.get(person)?.length ?? 0) > 1;
    const parties = people.flatMap((person) =>
      isParted(person)
        ? firm.spellings.filter((one) => one.person === person).map(({ party }) => party)
        : partiesOf(project, person),
    );
    const isChanged = people.length > 1 || isParted(people[0]);
    if (isChanged) changes.push(...move(parties, anchorOf(firm)));
    tally.merged += people.length - 1;

    const shown = isParted(people[0]) ? firm.spellings[0].name : nameOf(project, people[0]);
    if (firm.isNamed && (shown !== firm.name || people.length > 1))
      changes.push(
        ...parties.map((party): Change => ({ table: 'person_names', key: party, row: { name: firm.name } })),
      );
    tally.renamed += Number(firm.isNamed && shown !== firm.name);

    const parent = firm.parent?.spellings.at(0)?.person;
    if (firm.parent && (isChanged || parent === undefined || parents.get(people[0]) !== parent)) {
      changes.push(...setParent(parties, partyOf(firm.parent)));
      tally.grouped++;
    }
  }
  if (changes.length > 0) editPeople(project, 'Use a list of owners', changes);
  return tally;
}

export const applyOwnerList: Job<Jobs, 'applyOwnerList'> = async ({ project }, { textFile }) => {
  const rows = await readOwnerList(textFile);
  return project.write([], () => {
    const { firms, matched } = matchList(rows, listApplicantSpellings(project), (person) =>
      nameOf(project, person),
    );
    return { rows: rows.length, matched, ...applyFirms(project, firms) };
  });
};
