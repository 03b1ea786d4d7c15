// The filter as the chips show it: clauses joined by "and", each of which is conditions joined by "or".

import { conditionsOf } from '../../app/requests/filter.ts';
import type { Filter } from '../../app/protocol/filter.ts';

export interface Condition {
  /** Asks for one thing, such as a label, a person or a range of dates. */
  leaf: Filter;
  negated: boolean;
}

export type Clause = Condition[];

/** The parts of a node that must all hold. */
function partsOf(node: Filter): Filter[] {
  const { since, until, clusters, topic, run, prediction, model, people = [], role, ...others } = node;
  const { roles = [], exchanges = [], all = [], timeZone, ...single } = others;
  const parts: Filter[] = [
    ...Object.entries(single).map(([name, value]) => ({
      [name]: value,
      ...(name === 'query' && { timeZone }),
    })),
    { since, until, timeZone },
    { clusters, run },
    { topic, run },
    { prediction, model },
    ...people.map((person, at) => (at === 0 && role ? { roles: [{ person, role }] } : { people: [person] })),
    ...roles.map((held) => ({ roles: [held] })),
    ...exchanges.map((exchange) => ({ exchanges: [exchange] })),
    ...all.flatMap(partsOf),
  ];
  return parts.map(withoutBlanks).filter((part) => conditionsOf(part).length > 0 || part.withSetAside);
}

function clauseOf(part: Filter): Clause {
  if (part.any?.length) return part.any.flatMap(clauseOf);
  if (part.not) return [{ leaf: part.not, negated: true }];
  if (part.clusters && part.clusters.length > 1)
    return part.clusters.map((id) => ({ leaf: { ...part, clusters: [id] }, negated: false }));
  return [{ leaf: part, negated: false }];
}

export function toClauses(filter: Filter): Clause[] {
  return partsOf(filter).map(clauseOf);
}

function distinct<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/** The first plain condition of each kind goes to the root, where the search field and the filter's form edit it. */
export function fromClauses(clauses: Clause[]): Filter {
  const root: Filter = {};
  const all: Filter[] = [];
  for (const clause of distinct(clauses.map(distinct)).filter(({ length }) => length > 0)) {
    const any = clause.map(({ leaf, negated }) => (negated ? { not: leaf } : leaf));
    const [{ leaf, negated }] = clause;
    // At the root, a run, a model or a zone would serve the other conditions too.
    const isFree = Object.keys(leaf).every(
      (name) => !(name in root) && !['run', 'model', 'timeZone'].includes(name),
    );
    const isSecondRange =
      (leaf.since ?? leaf.until) !== undefined && (root.since ?? root.until) !== undefined;
    if (any.length > 1) all.push({ any });
    else if (negated || !isFree || isSecondRange) all.push(any[0]);
    else Object.assign(root, leaf);
  }
  return all.length > 0 ? { ...root, all } : root;
}

/** What passes every one of the filters. Unlike a spread, it never puts one condition in place of another. */
export function allOf(...filters: Filter[]): Filter {
  return fromClauses(filters.flatMap(toClauses));
}

export function withoutBlanks(filter: Filter): Filter {
  const isBlank = (value: unknown): boolean => value === undefined || value === '';
  return Object.fromEntries(Object.entries(filter).filter(([, value]) => !isBlank(value)));
}

/** Changes every node of the tree. */
export function mapNodes(root: Filter, change: (node: Filter) => Filter): Filter {
  const below = (node: Filter): Filter => mapNodes(node, change);
  const { all, any, not } = root;
  return withoutBlanks({
    ...change(root),
    all: all?.map(below),
    any: any?.map(below),
    not: not && below(not),
  });
}

/** Puts other conditions, or none, in place of one. */
export function replaceCondition(clauses: Clause[], old: Condition, ...fresh: Condition[]): Clause[] {
  return clauses.map((clause) => clause.flatMap((condition) => (condition === old ? fresh : condition)));
}

export function joinByOr(clauses: Clause[], first: Clause, second: Clause): Clause[] {
  return clauses.flatMap((clause) =>
    clause === second ? [] : [clause === first ? [...first, ...second] : clause],
  );
}

/** Takes a condition out of its "or", so that it must hold by itself. */
export function separate(clauses: Clause[], condition: Condition): Clause[] {
  return [...replaceCondition(clauses, condition), [condition]];
}

/** "Not (A or B)" is "not A and not B". */
export function negate(clauses: Clause[], clause: Clause): Clause[] {
  return clauses.flatMap((other) =>
    other === clause ? clause.map(({ leaf, negated }) => [{ leaf, negated: !negated }]) : [other],
  );
}

/** The first clause that only lists values of one kind, such as "label A or label B". */
export function choiceOf(clauses: Clause[], kind: keyof Filter): Clause | undefined {
  return clauses.find((clause) =>
    clause.every(({ leaf, negated }) => !negated && kind in leaf && leaf.run === undefined),
  );
}

/** Lets through any of `leaves`, in place of what was chosen of that kind. */
export function withChoice(filter: Filter, kind: keyof Filter, leaves: Filter[]): Filter {
  const clauses = toClauses(filter);
  const before = choiceOf(clauses, kind);
  const chosen = leaves.map((leaf) => ({ leaf, negated: false }));
  return fromClauses(before ? clauses.with(clauses.indexOf(before), chosen) : [...clauses, chosen]);
}
