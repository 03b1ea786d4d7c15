import type { Chunks } from '../../export/output.ts';
import { UNFINISHED_NOTICE } from '../../protocol/ledger.ts';
import { documentWithKey, keyOfDocument } from '../../store/documents/documents.ts';
import { stamp } from '../../store/history/stamp.ts';
import { hasUnfinishedImport } from '../../store/importing/unfinished.ts';
import type { Content } from '../../store/work/items.ts';
import { type DocumentReference, documentReferrer, hashPerson } from '../../store/work/references.ts';
import { readVersions, saveExported } from '../../store/work/versions.ts';
import { formatCount } from '../../wording/format.ts';
import type { JobContext } from '../context.ts';
import type { Exporting } from '../exporting/scope.ts';
import { type FileContent, type FileItem, workFileText } from './file.ts';
import { hashPassage } from './passages.ts';
import { canTravel, renameLeaves } from './searches.ts';

export function workOf({ project, task }: JobContext, { gate }: Exporting): Chunks {
  const refer = documentReferrer(project);
  const documents: DocumentReference[] = [];
  const positions = new Map<number, number>();
  const positionOf = (document: number | null | undefined): number | null => {
    if (typeof document !== 'number') return null;
    const reference = positions.has(document) ? undefined : refer(document);
    if (reference) positions.set(document, documents.push(reference) - 1);
    return positions.get(document) ?? null;
  };
  const send = (content: Content): FileContent => {
    if (content.kind === 'finding') {
      const { kind, file, start, passage, note, date } = content;
      return { kind, file, start, passage: hashPassage(passage), note, date };
    }
    if (content.kind !== 'search') return content;
    const root = renameLeaves(content.filter.root, {
      person: hashPerson,
      document: (key) => String(positionOf(documentWithKey(project, key)) ?? ''),
    });
    return { kind: 'search', name: content.name, root, renamedTags: content.filter.renamedTags };
  };

  const work = project.write([], () => {
    const all = [...readVersions(project).values()].filter(
      ({ document }) => document === null || keyOfDocument(project, document) !== undefined,
    );
    const inScope = [...gate.records(all, ({ document }) => [{ document }])];
    const outside = all.filter(({ content, document }) => content && !gate.covers({ document })).length;
    if (outside > 0)
      task.warn(
        `Left out, as set aside or outside the chosen documents: ${formatCount(outside, 'piece')} of work.`,
      );
    const versions = inScope.filter(({ content }) => {
      if (content?.kind !== 'search' || canTravel(content.filter)) return true;
      task.warn(
        `Left out the search “${content.name}”: it names a cluster, a model, an analysis, a rule or a path of this project alone.`,
      );
      return false;
    });
    saveExported(project, versions);
    return versions.map(({ kind, document, slot, content, by, at, history }): FileItem => ({
      ...{ kind, document: positionOf(document), slot, content: content && send(content) },
      ...{ by, at, history: [...history].sort() },
    }));
  });
  const warning = hasUnfinishedImport(project) ? UNFINISHED_NOTICE : undefined;
  return [workFileText({ ...stamp(project), warning, documents, work })];
}
