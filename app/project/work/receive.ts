import type { UnplacedWork } from '../../protocol/work.ts';
import { keyOfDocument } from '../../store/documents/documents.ts';
import type { Project } from '../../store/project.ts';
import type { Content } from '../../store/work/items.ts';
import { documentFinder, personFinder } from '../../store/work/references.ts';
import type { Version } from '../../store/work/versions.ts';
import type { FileContent, WorkFile } from './file.ts';
import { receiveFinding } from './passages.ts';
import { renameLeaves } from './searches.ts';

/** A file's work in this project's terms, and what has no place in it. */
export function receiveWork(
  project: Project,
  file: WorkFile,
): { versions: Version[]; unplaced: UnplacedWork[] } {
  const placements = file.documents.map(documentFinder(project));
  const findPerson = personFinder(project);

  function receiveSearch({
    name,
    root,
    renamedTags,
  }: Extract<FileContent, { kind: 'search' }>): Content | undefined {
    const lacking: unknown[] = [];
    const lack = <Name>(sent: Name): Name => {
      lacking.push(sent);
      return sent;
    };
    const renamed = renameLeaves(root, {
      person: (hashed) => findPerson(hashed) ?? lack(hashed),
      document: (position) => {
        // The sender no longer had it either.
        if (position === '') return '';
        const placed = placements.at(Number(position));
        return (typeof placed === 'number' ? keyOfDocument(project, placed) : undefined) ?? lack(position);
      },
    });
    if (lacking.length > 0) return undefined;
    return {
      kind: 'search',
      name,
      filter: { version: 1, root: renamed, ...(renamedTags && { renamedTags }) },
    };
  }

  const versions: Version[] = [];
  const unplaced: UnplacedWork[] = [];
  for (const { document: position, content: sent, history, ...item } of file.work) {
    const leave = (reason: UnplacedWork['reason']): void => {
      const reference = position === null ? undefined : file.documents[position];
      const id =
        sent?.kind === 'search' ? sent.name : (reference?.id ?? `fingerprint ${reference?.fingerprints[0]}`);
      if (sent) unplaced.push({ kind: item.kind, id, reason, by: item.by, at: item.at });
    };
    const document = position === null ? null : placements[position];
    if (typeof document === 'string') {
      leave(document);
      continue;
    }
    const content =
      sent?.kind === 'search'
        ? receiveSearch(sent)
        : sent?.kind === 'finding'
          ? receiveFinding(project, document ?? 0, sent)
          : sent;
    if (content === undefined) leave(item.kind === 'search' ? 'names' : 'passage');
    else versions.push({ ...item, document, content, history: new Set(history) });
  }
  return { versions, unplaced };
}
