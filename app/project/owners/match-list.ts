import { DisjointSets } from '../../corpus/disjoint-sets.ts';
import { groupByFirm } from '../../corpus/owners/firm-names.ts';
import type { ListedApplicant } from '../../corpus/owners/list.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { fold } from '../../query/words.ts';
import type { ApplicantSpelling } from '../../store/owners/spellings.ts';

/** A firm of a list, with the spellings that it has in the project, the most used first. */
export interface ListedFirm {
  name: string;
  /** The list gives its name, and does not only mention it. */
  isNamed: boolean;
  rows: ListedApplicant[];
  parent?: ListedFirm;
  spellings: ApplicantSpelling[];
}

const keyOf = (name: string): string => fold(name).replace(/\s+/g, ' ').trim();

/** By each name and spelling that the list has for it. */
function readFirms(rows: ListedApplicant[]): Map<string, ListedFirm> {
  const firms = new Map<string, ListedFirm>();
  const firmOf = (name: string): ListedFirm => {
    const firm = firms.get(keyOf(name)) ?? { name, isNamed: false, rows: [], spellings: [] };
    firms.set(keyOf(name), firm);
    return firm;
  };
  const given = new Map<string, ListedFirm>();
  for (const row of rows.filter(({ name }) => name)) {
    const firm = Object.assign(firmOf(row.name), { isNamed: true });
    const other = given.get(row.applicant) ?? firm;
    if (other !== firm)
      throw new SkeinError(
        'input',
        `${row.place}: “${row.applicant}” is named both “${other.name}” and “${row.name}”.`,
      );
    given.set(row.applicant, firm);
  }
  for (const [applicant, firm] of given) if (!firms.has(keyOf(applicant))) firms.set(keyOf(applicant), firm);
  for (const row of rows) {
    const firm = firmOf(row.name || row.applicant);
    firm.rows.push(row);
    const parent = row.parent ? firmOf(row.parent) : firm;
    if (parent === firm) continue;
    if (firm.parent && firm.parent !== parent)
      throw new SkeinError(
        'input',
        `${row.place}: “${firm.name}” has two parents, “${firm.parent.name}” and “${row.parent}”.`,
      );
    for (let above: ListedFirm | undefined = parent; above; above = above.parent)
      if (above === firm)
        throw new SkeinError(
          'input',
          `${row.place}: “${firm.name}” would be its own parent, through “${row.parent}”.`,
        );
    firm.parent = parent;
  }
  return firms;
}

/** A spelling goes to the firm that lists it, or else to the one that lists a name which would be merged with it. */
function claimSpellings(
  byName: Map<string, ListedFirm>,
  spellings: ApplicantSpelling[],
  nameOf: (person: number) => string,
): Map<ApplicantSpelling, ListedFirm> {
  const firms = [...new Set(byName.values())];
  const listed = firms.flatMap((firm) =>
    [firm.name, ...firm.rows.map((row) => row.applicant)].map((name) => ({ name, firm })),
  );
  const exact = new Map(
    firms.flatMap((firm) => firm.rows.map(({ applicant }) => [applicant, firm] as const)),
  );
  const claims = new Map<ApplicantSpelling, ListedFirm>();
  for (const group of groupByFirm([...listed, ...spellings], ({ name }) => name)) {
    const alike = [...new Set(group.flatMap((one) => ('firm' in one ? one.firm : [])))];
    for (const one of group.filter((member) => 'party' in member)) {
      const firm =
        exact.get(one.name) ??
        byName.get(keyOf(one.name)) ??
        (alike.length === 1 ? alike[0] : byName.get(keyOf(nameOf(one.person))));
      if (firm) claims.set(one, firm);
    }
  }
  return claims;
}

/** The list's firms, and the names in it that the project has. */
export function matchList(
  rows: ListedApplicant[],
  spellings: ApplicantSpelling[],
  nameOf: (person: number) => string,
): { firms: ListedFirm[]; matched: number } {
  const byName = readFirms(rows);
  const claims = claimSpellings(byName, spellings, nameOf);
  const firms = [...new Set(byName.values())];
  const found = new Set(claims.values());

  // The list may part what Skein joined. What the analyst joined here stays one, and so does what the list only mentions.
  const place = new Map(firms.map((firm, at) => [firm, at]));
  const sets = new DisjointSets(firms.length);
  for (const members of Map.groupBy(spellings, ({ person }) => person).values()) {
    const claimants = members.flatMap((member) => claims.get(member) ?? []);
    if (claimants.length === 0) continue;
    for (const member of members) if (!claims.has(member)) claims.set(member, claimants[0]);
    if (members.some(({ moved }) => moved) || claimants.some(({ isNamed }) => !isNamed))
      for (const firm of claimants) sets.join(place.get(claimants[0]) ?? 0, place.get(firm) ?? 0);
  }
  const joined = (firm: ListedFirm): ListedFirm => firms[sets.find(place.get(firm) ?? 0)];
  for (const spelling of spellings) {
    const firm = claims.get(spelling);
    if (firm) joined(firm).spellings.push(spelling);
  }
  for (const firm of firms) {
    const kept = joined(firm);
    const parent = kept.parent ?? firm.parent;
    kept.parent = parent && joined(parent) !== kept ? joined(parent) : undefined;
    if (kept !== firm) kept.isNamed = false;
  }
  return {
    firms: firms.filter((firm) => joined(firm) === firm),
    matched: [...found].reduce((sum, { rows: own }) => sum + own.length, 0),
  };
}
