// Tags, notes, labels, findings and saved searches in one shape, so that one rule merges them all.

import { isDeepStrictEqual } from 'node:util';
import type { StoredFilter } from '../../protocol/filter.ts';
import type { DocumentStamp, Stamp, WorkKind } from '../../protocol/work.ts';
import { plainName } from '../../wording/plain-name.ts';
import { type FindingRow, readFindings } from '../findings/findings.ts';
import { digestOf } from '../fingerprint-digest.ts';
import type { Change } from '../history/edits.ts';
import type { StampColumns } from '../history/stamp.ts';
import type { Project } from '../project.ts';
import { listRejectedTags } from '../review/decisions.ts';
import { nextSearchId, readSavedSearches } from '../searches/searches.ts';
import { listTags } from '../tags/tags.ts';

export type Content =
  | { kind: 'tag'; tag: string }
  | { kind: 'decision'; tag: string }
  | { kind: 'note'; note: string }
  | { kind: 'label'; label: string | null }
  | ({ kind: 'finding' } & Omit<FindingRow, 'document' | keyof StampColumns>)
  | { kind: 'search'; name: string; filter: StoredFilter };

export interface Item {
  kind: WorkKind;
  document: number | null;
  /** A finding's id, or the hash of a tag's or a search's name, so that a name that was taken back does not travel. */
  slot: string;
}

export interface State extends Item, Stamp {
  /** Null where it was taken away. */
  content: Content | null;
}

export const shortHash = (value: unknown): string => digestOf(JSON.stringify(value)).toString('hex', 0, 8);

const slotOfTag = (tag: string): string => shortHash(tag.toLowerCase());

export const slotOfSearch = (name: string): string => shortHash(plainName(name));

/** A finding stays itself when its document is folded into another. */
export const keyOfItem = ({ kind, document, slot }: Item): string =>
  [kind, kind === 'finding' ? null : document, slot].join(' ');

export function isSameContent(first: Content | null, second: Content | null): boolean {
  if (first?.kind === 'tag' || first?.kind === 'decision') return second !== null;
  if (first?.kind === 'search' && second?.kind === 'search')
    return isDeepStrictEqual(first.filter, second.filter);
  return isDeepStrictEqual(first, second);
}

/** Undefined for a row that is no reviewer's work. */
export function stateOfRow({ table, key, row }: Change): State | undefined {
  if (!row) return undefined;
  const { made_by: by = null, made_at: at = null } = row as Partial<StampColumns>;
  const [first, second] = [key].flat();
  const state = (content: Content, slot = '', document: number | null = Number(first)): State => ({
    ...{ kind: content.kind, document, slot },
    ...{ content, by, at },
  });
  if (table === 'tags') return state({ kind: 'tag', tag: String(second) }, slotOfTag(String(second)));
  if (table === 'rejections')
    return state({ kind: 'decision', tag: String(second) }, slotOfTag(String(second)));
  if (table === 'notes') return state({ kind: 'note', note: row.note });
  if (table === 'labels') return state({ kind: 'label', label: row.label });
  if (table === 'findings') {
    const { file, file_name, passage, start, note, date } = row;
    return state(
      { kind: 'finding', file, file_name, passage, start, note, date },
      String(first),
      row.document,
    );
  }
  if (table !== 'saved_searches') return undefined;
  const filter = JSON.parse(row.filter) as StoredFilter;
  // These are pinned on every stored filter, and mean nothing in another project.
  delete filter.root.run;
  delete filter.root.model;
  return state({ kind: 'search', name: row.name, filter }, slotOfSearch(row.name), null);
}

/** By `keyOfItem`. With `documents`, tags, notes and labels are those of these alone. */
export function readStates(project: Project, documents?: (number | null)[]): Map<string, State> {
  const where = documents ? 'WHERE document IN (SELECT value FROM json_each(?))' : '';
  const rows = [
    ...['tags', 'rejections', 'notes', 'labels'].flatMap((table) =>
      project
        .rows<{ document: number; tag?: string }>(
          `SELECT * FROM ${table} ${where}`,
          ...(documents ? [JSON.stringify(documents)] : []),
        )
        .map((row) => ({ table, key: [row.document, row.tag], row })),
    ),
    ...readFindings(project).map((row) => ({ table: 'findings', key: row.id, row })),
    ...readSavedSearches(project).map((row) => ({ table: 'saved_searches', key: row.id, row })),
  ] as Change[];
  return new Map(rows.flatMap((row) => stateOfRow(row) ?? []).map((state) => [keyOfItem(state), state]));
}

/** Gives the change that makes a state the project's own. One writer serves one edit. */
export function stateWriter(project: Project): (state: State) => Change[] {
  const spellings = new Map(
    [...listRejectedTags(project), ...listTags(project).map(({ tag }) => tag)].map((tag) => [
      slotOfTag(tag),
      tag,
    ]),
  );
  const searches = new Map(readSavedSearches(project).map(({ id, name }) => [slotOfSearch(name), id]));
  let nextSearch = nextSearchId(project);
  return ({ kind, document, slot, content, by, at }) => {
    const key = document ?? 0;
    const made = { made_by: by, made_at: at };
    const signed = { made_by: by ?? '', made_at: at ?? '' };
    switch (kind) {
      case 'tag':
      case 'decision': {
        if (content && 'tag' in content && !spellings.has(slot)) spellings.set(slot, content.tag);
        const tag = spellings.get(slot);
        return tag === undefined
          ? []
          : [{ table: kind === 'tag' ? 'tags' : 'rejections', key: [key, tag], row: content && made }];
      }
      case 'note':
        return [
          { table: 'notes', key, row: content?.kind === kind ? { note: content.note, ...made } : null },
        ];
      case 'label': {
        // With no draw, it is never a judgement in a validation sample.
        const row = content?.kind === kind ? { label: content.label, draw: null, ...made } : null;
        return [{ table: 'labels', key, row }];
      }
      case 'finding': {
        if (content?.kind !== kind) return [{ table: 'findings', key: slot, row: null }];
        const { file, file_name, passage, start, note, date } = content;
        const row = { document: key, file, file_name, passage, start, note, date, ...signed };
        return [{ table: 'findings', key: slot, row }];
      }
      case 'search': {
        const id = searches.get(slot) ?? nextSearch++;
        searches.set(slot, id);
        const row =
          content?.kind === kind
            ? { name: content.name, filter: JSON.stringify(content.filter), ...signed }
            : null;
        return [{ table: 'saved_searches', key: id, row }];
      }
    }
  };
}

export function readStamps(project: Project, document: number): DocumentStamp[] {
  return project.rows(
    `SELECT 'label' AS kind, label AS name, made_by AS "by", made_at AS at FROM labels WHERE document = @document
     UNION ALL SELECT 'tag', tag, made_by, made_at FROM tags WHERE document = @document
     UNION ALL SELECT 'note', NULL, made_by, made_at FROM notes WHERE document = @document`,
    { document },
  );
}
