// A version carries the ids of all versions that led to it. One whose history holds another's is the later, whatever
// the clocks say; where neither does, both sides changed it. Ids come from content and stamps and not from the
// project, so a copied project is just another reviewer.

import type { Stamp } from '../../protocol/work.ts';
import type { Change } from '../history/edits.ts';
import { readReviewer, type StampColumns } from '../history/stamp.ts';
import type { Project } from '../project.ts';
import { type Item, keyOfItem, readStates, shortHash, type State, stateOfRow } from './items.ts';

export interface Version extends State {
  history: Set<string>;
}

export interface VersionRow extends Item, StampColumns {
  digest: string;
  history: string;
}

export function digestOfState({ content, by, at }: State): string {
  // Each project has its own spelling of a tag.
  return content === null ? '' : shortHash(['tag' in content ? '' : content, by, at]);
}

export const historyText = ({ history }: Version): string => JSON.stringify([...history].sort());

export function versionRow(version: Version): VersionRow {
  const { kind, document, slot, by, at } = version;
  const history = historyText(version);
  return { kind, document, slot, digest: digestOfState(version), history, made_by: by, made_at: at };
}

interface Replaced {
  item: Item;
  digests: string[];
  /** Of the last edit that replaced it. */
  last: Stamp;
}

/** The states that edits replaced. A copy of the project may still be in one of them. */
function readReplaced(project: Project): Map<string, Replaced> {
  const replaced = new Map<string, Replaced>();
  const sql = 'SELECT made_by AS "by", at, changes FROM edits WHERE NOT undone ORDER BY id';
  for (const { changes, ...last } of project.each<Stamp & { changes: string }>(sql))
    for (const item of (JSON.parse(changes) as Change[]).flatMap((change) => stateOfRow(change) ?? [])) {
      const digests = [...(replaced.get(keyOfItem(item))?.digests ?? []), digestOfState(item)];
      replaced.set(keyOfItem(item), { item, digests, last });
    }
  return replaced;
}

/** All work as it stands, with what was taken away, by `keyOfItem`. */
export function readVersions(project: Project): Map<string, Version> {
  const states = readStates(project);
  const replaced = readReplaced(project);
  const rows = project.rows<VersionRow>('SELECT * FROM work_versions');
  const exchanged = new Map(rows.map((row) => [keyOfItem(row), row]));
  // Undo takes work away and leaves no edit that says when.
  const undone = { by: readReviewer(project), at: null };
  const versions = new Map<string, Version>();
  const items: Item[] = [...states.values(), ...rows, ...replaced.values().map(({ item }) => item)];
  for (const { kind, document, slot } of items) {
    const key = keyOfItem({ kind, document, slot });
    if (versions.has(key)) continue;
    const [row, earlier] = [exchanged.get(key), replaced.get(key)];
    const removal = row?.digest === '' ? { by: row.made_by, at: row.made_at } : (earlier?.last ?? undone);
    const state = states.get(key) ?? { kind, document, slot, content: null, ...removal };
    const digest = digestOfState(state);
    const history = new Set(row && (JSON.parse(row.history) as string[]));
    if (row?.digest !== digest) {
      for (const id of earlier?.digests ?? []) history.add(id);
      const isNew = digest !== '' && !history.has(digest);
      history.add(isNew ? digest : shortHash([digest, state.by, state.at, [...history].sort()]));
    }
    versions.set(key, { ...state, history });
  }
  return versions;
}

/** Outside the history: a file cannot be unsent, so undoing what it holds is a change to pass on. */
export function saveExported(project: Project, versions: Version[]): void {
  project.write([], () => {
    for (const version of versions)
      project.run(
        `REPLACE INTO work_versions SELECT @item, @kind, @document, @slot, @digest, @history, @made_by, @made_at`,
        { item: keyOfItem(version), ...versionRow(version) },
      );
  });
}
