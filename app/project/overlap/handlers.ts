import { findContainers } from '../../corpus/overlap/contained.ts';
import { findDifference } from '../../corpus/overlap/difference.ts';
import { resemblance, shinglesOf } from '../../corpus/overlap/near-copies.ts';
import { sortByKey } from '../../numeric/radix-sort.ts';
import { intersection, keep, positionIn, toSortedSet } from '../../numeric/sorted-sets.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { Difference, overlapMethods } from '../../protocol/overlap.ts';
import { type AttachmentRow, readAttachmentRows, shownName } from '../../store/attachments/views.ts';
import { dateByDocument } from '../../store/documents/by-document.ts';
import { documentReader } from '../../store/documents/documents.ts';
import { readThread, threadAround } from '../../store/overlap/overlap.ts';
import type { Project } from '../../store/project.ts';
import { listSetAside } from '../../store/set-aside/rules.ts';
import { UTC } from '../../wording/time-zone.ts';
import type { Handlers } from '../context.ts';
import { findDocuments, findSkipped } from '../search/selection.ts';
import { awaitPairs, comparedText } from './pairs.ts';

/** From each near copy to its group. */
async function groupsByDocument(project: Project): Promise<Map<number, number>> {
  const { documents, others } = await awaitPairs(project, 'near copies');
  return new Map(Array.from(documents, (document, at) => [document, others[at]]));
}

function oldestFirst(project: Project, filter: Filter): number[] {
  return [...findDocuments(project, filter, 'oldest')];
}

function compareAttachments(before: AttachmentRow[], after: AttachmentRow[]): Difference['attachments'] {
  const names = (rows: AttachmentRow[]): string[] => [...new Set(rows.map(({ name }) => shownName(name)))];
  const onlyIn = (rows: AttachmentRow[], others: AttachmentRow[]): string[] =>
    names(rows.filter(({ file }) => file !== null && !others.some((other) => other.file === file)));
  return {
    removed: onlyIn(before, after),
    added: onlyIn(after, before),
    unknown: names([...before, ...after].filter(({ file }) => file === null)),
  };
}

export const overlapHandlers: Handlers<typeof overlapMethods> = {
  // One thread is quickly read, so the reader never waits for the whole corpus.
  'overlap.containers'(project, { id }) {
    const thread = threadAround(project, id);
    const containers = project.cached('containers in a thread', ['corpus'], thread, () =>
      findContainers(readThread(project, thread)),
    );
    const setAside = listSetAside(project);
    return (containers.get(id) ?? []).filter((container) => positionIn(setAside, container) < 0);
  },
  'overlap.skipped': (project, { filter }) => findSkipped(project, filter).length,
  async 'overlap.nearCopies'(project, { id, filter }) {
    const { documents, others } = await awaitPairs(project, 'near copies');
    if (!documents.includes(id)) return [];
    const group = others[documents.indexOf(id)];
    const copies = keep(documents, (document, at) => others[at] === group && document !== id);
    const passing = intersection(findDocuments(project, filter), toSortedSet(copies));
    const shingles = (document: number): Int32Array => shinglesOf(comparedText(project, document));
    const own = shingles(id);
    return [...sortByKey(passing, dateByDocument(project, UTC))]
      .map((document) => ({ document, resemblance: resemblance(own, shingles(document)) }))
      .sort((a, b) => b.resemblance - a.resemblance);
  },
  async 'overlap.groups'(project, { filter }) {
    const groups = await groupsByDocument(project);
    const copies = oldestFirst(project, filter).filter((document) => groups.has(document));
    return [...Map.groupBy(copies, (document) => groups.get(document)).values()]
      .filter(({ length }) => length > 1)
      .sort((a, b) => b.length - a.length);
  },
  'overlap.difference'(project, { from, to }) {
    const [before, after] = [from, to].map(documentReader(project, {}));
    const [filesBefore, filesAfter] = [before, after].map(({ id, kind }) =>
      kind === 'mail' ? readAttachmentRows(project, id) : [],
    );
    return {
      title: findDifference(before.title, after.title),
      text: findDifference(`${before.text}\n\n${before.claims}`, `${after.text}\n\n${after.claims}`),
      attachments: compareAttachments(filesBefore, filesAfter),
    };
  },
};
