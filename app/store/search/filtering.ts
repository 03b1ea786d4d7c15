// A filter's tree as operations on sorted sets, so that its cost follows what its leaves hold.

import { difference, intersection, keep, toSortedSet, union } from '../../numeric/sorted-sets.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { MailRoute } from '../../protocol/mail-routes.ts';
import { allDocuments, dateByDocument } from '../documents/by-document.ts';
import { LABELLED } from '../documents/overview.ts';
import type { Project } from '../project.ts';
import { amongDocuments, conditionSql, listSql, type Results } from './filter-sql.ts';

/** Answers the leaves that SQL alone cannot: a query with a tree of other leaves, and the rest with their documents. */
export interface TextSearch {
  query(text: string, results: Results, timeZone?: string): Filter;
  class(symbol: string): number[];
  /** With its subsidiaries, as people. */
  owner(person: number): number[];
  column(wanted: NonNullable<Filter['column']>): number[];
  mail(route: MailRoute): number[];
  domainTie(domains: [string, string]): number[];
}

/** Up to this share of all documents, a condition is tested on each candidate and not looked up. */
const FEW = 1 / 20;
const LARGEST_ID = 2 ** 31 - 1;

function givenLists(
  { documents, column, mail, domainTie, class: symbol }: Filter,
  search: TextSearch,
): ArrayLike<number>[] {
  return [
    Array.isArray(documents) ? documents.filter((id) => id <= LARGEST_ID) : documents,
    symbol === undefined ? undefined : search.class(symbol),
    column && search.column(column),
    mail && search.mail(mail),
    domainTie && search.domainTie(domainTie),
  ].filter((list) => list !== undefined);
}

function withinDates(
  project: Project,
  { since, until, timeZone }: Filter,
  candidates: Int32Array,
): Int32Array {
  if (since === undefined && until === undefined) return candidates;
  const [dateOf, first, end] = [dateByDocument(project, timeZone), since ?? -Infinity, until ?? Infinity];
  return keep(candidates, (id) => dateOf[id] >= first && dateOf[id] < end);
}

/** Ascending, those set aside included. The result may be shared, and must not be changed. */
export function selectPassing(
  project: Project,
  filter: Filter,
  results: Results,
  search: TextSearch,
): Int32Array {
  const everything = allDocuments(project);
  const narrow = (candidates: Int32Array, list: ArrayLike<number>): Int32Array =>
    intersection(candidates, toSortedSet(list));

  const passLeaves = (node: Filter, own: Results, candidates: Int32Array): Int32Array => {
    const owner = node.owner === undefined ? undefined : search.owner(node.owner);
    const lists = listSql({ ...node, ...own, owner }).map(({ sql, bindings }) =>
      project.integers(sql, bindings),
    );
    const found = withinDates(
      project,
      node,
      [...givenLists(node, search), ...lists].reduce(narrow, candidates),
    );
    return node.label === null
      ? difference(found, toSortedSet(project.integers(`SELECT document FROM (${LABELLED})`)))
      : found;
  };
  const passConditions = (node: Filter, candidates: Int32Array): Int32Array => {
    const condition = conditionSql(node);
    if (!condition) return candidates;
    const among = amongDocuments(candidates.length < FEW * everything.length ? candidates : undefined);
    const sql = `SELECT id FROM documents d WHERE ${among.where} AND ${condition.where}`;
    return narrow(candidates, project.integers(sql, { ...among.bindings, ...condition.bindings }));
  };
  const pass = (node: Filter, outer: Results, candidates: Int32Array): Int32Array => {
    const { run = outer.run, model = outer.model, query, all = [], any, not } = node;
    const own = { run, model };
    const parts = query === undefined ? all : [search.query(query, own, node.timeZone), ...all];
    let found = parts.reduce((left, part) => pass(part, own, left), passLeaves(node, own, candidates));
    found = passConditions(node, found);
    if (any) found = union(any.map((part) => pass(part, own, found)));
    return not ? difference(found, pass(not, own, found)) : found;
  };
  return pass(filter, results, everything);
}
