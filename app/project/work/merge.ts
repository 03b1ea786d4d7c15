import { WORK_KINDS, type WorkKind, type WorkMerge } from '../../protocol/work.ts';
import { keyOfDocument } from '../../store/documents/documents.ts';
import { type Change, recordEdit } from '../../store/history/edits.ts';
import { readLabelsOf } from '../../store/importing/imported-labels.ts';
import type { Project } from '../../store/project.ts';
import { readOpenSample } from '../../store/review/sample.ts';
import { addConflict, dropConflict, readConflicts, toConflict } from '../../store/work/conflicts.ts';
import { isSameContent, keyOfItem, stateWriter } from '../../store/work/items.ts';
import { digestOfState, readVersions, type Version, versionRow } from '../../store/work/versions.ts';
import { listConflicts } from './conflicts.ts';
import type { WorkFile } from './file.ts';
import { receiveWork } from './receive.ts';

/** To take away a label that came with the corpus is to say something; to take back one's own is not. */
function isBlank(project: Project, { content, document }: Version): boolean {
  if (content?.kind !== 'label') return content === null;
  return content.label === null && readLabelsOf(project, document ?? 0).imported === null;
}

const isKnown = (version: Version, known: Version): boolean =>
  version.history.isSubsetOf(known.history) &&
  (version.history.size < known.history.size || isSameContent(version.content, known.content));

/** The version that stands. Undefined for a conflict. */
function choose(project: Project, mine: Version, theirs: Version): Version | undefined {
  if (isKnown(mine, theirs)) return theirs;
  if (isSameContent(mine.content, theirs.content)) {
    // Both projects must credit the same reviewer: the first.
    const order = ({ at, by }: Version): string => `${at ?? 'unknown'} ${by}`;
    return order(theirs) < order(mine) ? theirs : mine;
  }
  if (!mine.history.isDisjointFrom(theirs.history)) return undefined;
  // Who took back only their own work never saw the other's.
  if (isBlank(project, mine)) return theirs;
  return isBlank(project, theirs) ? mine : undefined;
}

const noCounts = (): Record<WorkKind, number> =>
  Object.fromEntries(WORK_KINDS.map((kind) => [kind, 0])) as Record<WorkKind, number>;

/** As one step of the history, or none if nothing in the files is new. */
export function mergeWork(project: Project, files: WorkFile[]): WorkMerge {
  return project.write([], () => {
    const received = files.map((file) => receiveWork(project, file));
    const unplaced = received.flatMap((work) => work.unplaced);
    const versions = readVersions(project);
    const conflicts = Map.groupBy(readConflicts(project), keyOfItem);
    const sample = new Set(readOpenSample(project));
    const write = stateWriter(project);
    const tally = { added: noCounts(), changed: noCounts(), removed: noCounts(), unchanged: 0 };
    const changes: Change[] = [];

    for (const theirs of received.flatMap((work) => work.versions)) {
      const { kind, document, by, at } = theirs;
      const key = keyOfItem(theirs);
      const mine = versions.get(key) ?? { ...theirs, content: null, history: new Set<string>() };
      const waiting = conflicts.get(key) ?? [];
      if (isKnown(theirs, mine)) {
        if (theirs.content) tally.unchanged++;
        continue;
      }
      if (waiting.some((conflict) => isKnown(theirs, conflict))) continue;
      // The label would be in sight during a blind judgement, or take the place of one.
      if (kind === 'label' && document !== null && sample.has(document)) {
        unplaced.push({ kind, id: keyOfDocument(project, document) ?? '', reason: 'sample', by, at });
        continue;
      }

      const chosen = choose(project, mine, theirs);
      const history = chosen ? mine.history.union(theirs.history) : theirs.history;
      const remaining = waiting.filter((conflict) => !conflict.history.isSubsetOf(history));
      changes.push(...waiting.filter((conflict) => !remaining.includes(conflict)).map(dropConflict));
      conflicts.set(key, remaining);
      if (!chosen) {
        const conflict = toConflict(theirs);
        remaining.push(conflict);
        changes.push(addConflict(conflict));
        continue;
      }

      const merged = { ...chosen, history };
      versions.set(key, merged);
      changes.push({ table: 'work_versions', key, row: versionRow(merged) });
      if (digestOfState(merged) !== digestOfState(mine)) changes.push(...write(merged));
      const [had, has] = [!isBlank(project, mine), !isBlank(project, merged)];
      if (had !== has) tally[has ? 'added' : 'removed'][kind]++;
      else if (has && !isSameContent(mine.content, merged.content)) tally.changed[kind]++;
      else if (has) tally.unchanged++;
    }

    // A report lists the descriptions of edits, so this names nobody.
    if (changes.length > 0) recordEdit(project, 'Merge a reviewer’s work', changes);
    const from = [...new Set(files.map(({ by }) => by))];
    return { from, ...tally, conflicts: listConflicts(project), unplaced, undoable: changes.length > 0 };
  });
}
