import { randomUUID } from 'node:crypto';
import { SkeinError } from '../../protocol/errors.ts';
import type { ConflictSide, SettleRequest, WorkConflict } from '../../protocol/work.ts';
import { type Change, recordEdit } from '../../store/history/edits.ts';
import { stamp } from '../../store/history/stamp.ts';
import { readStored } from '../../store/importing/corrections.ts';
import type { Project } from '../../store/project.ts';
import { readOpenSample } from '../../store/review/sample.ts';
import { joinNotes } from '../../store/tags/notes.ts';
import { type Conflict, dropConflict, readConflicts } from '../../store/work/conflicts.ts';
import {
  type Content,
  isSameContent,
  keyOfItem,
  readStates,
  shortHash,
  type State,
  stateWriter,
} from '../../store/work/items.ts';
import { readVersions, type Version, versionRow } from '../../store/work/versions.ts';
import { formatCount } from '../../wording/format.ts';
import { describeFilter } from '../search/stored-filter.ts';

/** Less those that the analyst has since come to agree with, and labels that must stay out of sight of a sample. */
export function openConflicts(project: Project): Conflict[] {
  const conflicts = readConflicts(project);
  if (conflicts.length === 0) return [];
  const states = readStates(
    project,
    conflicts.map(({ document }) => document),
  );
  const sample = new Set<number | null>(readOpenSample(project));
  return conflicts.filter(
    (theirs) =>
      !isSameContent(states.get(keyOfItem(theirs))?.content ?? null, theirs.content) &&
      !(theirs.kind === 'label' && sample.has(theirs.document)),
  );
}

function describeContent(content: Content): string | null {
  switch (content.kind) {
    case 'tag':
      return content.tag;
    case 'decision':
      return `Not ${content.tag}`;
    case 'note':
      return content.note;
    case 'label':
      return content.label;
    case 'finding':
      return [`“${content.passage}”`, content.note, content.date].filter(Boolean).join('\n');
    case 'search':
      return `${content.name}: ${describeFilter(content.filter)}`;
  }
}

const sideOf = ({ content, by, at }: State): ConflictSide => ({
  value: content && describeContent(content),
  by,
  at,
});

function myVersion(versions: Map<string, Version>, theirs: Version): Version {
  return (
    versions.get(keyOfItem(theirs)) ?? { ...theirs, content: null, by: null, at: null, history: new Set() }
  );
}

export function listConflicts(project: Project): WorkConflict[] {
  const conflicts = openConflicts(project);
  if (conflicts.length === 0) return [];
  const versions = readVersions(project);
  return conflicts.map((theirs) => {
    const row = theirs.document ?? 0;
    const stored = readStored(project, row);
    return {
      conflict: theirs.id,
      kind: theirs.kind,
      document: stored ? { row, id: stored.key, title: stored.title } : null,
      mine: sideOf(myVersion(versions, theirs)),
      theirs: sideOf(theirs),
    };
  });
}

/** The earlier first, so that two reviewers who each keep both agree. */
function bothNotes(project: Project, mine: Version, theirs: Version): Version {
  const [first, second] = [mine, theirs]
    .map(({ content, at }) => ({ at: at ?? '', note: content?.kind === 'note' ? content.note : '' }))
    .sort((one, other) => (one.at + one.note < other.at + other.note ? -1 : 1));
  return { ...mine, content: { kind: 'note', note: joinNotes(first.note, second.note) }, ...stamp(project) };
}

export function settleConflicts(
  project: Project,
  { keep, conflicts: ids, kind }: SettleRequest,
): { settled: number } {
  return project.write([], () => {
    const open = openConflicts(project);
    const wanted = ids && new Set(ids);
    for (const id of wanted?.difference(new Set(open.map((conflict) => conflict.id))) ?? [])
      throw new SkeinError('input', `No conflict “${id}” waits to be settled.`);
    const chosen = open.filter(
      (conflict) => (wanted?.has(conflict.id) ?? true) && (kind ?? conflict.kind) === conflict.kind,
    );
    if (keep === 'both' && chosen.some((conflict) => conflict.kind !== 'note'))
      throw new SkeinError('usage', 'Only of notes can both be kept; choose mine or theirs for the others.');
    if (keep === 'theirs' && new Set(chosen.map(keyOfItem)).size < chosen.length)
      throw new SkeinError(
        'usage',
        'Several reviewers disagree over the same piece of work; settle those one by one.',
      );

    const versions = readVersions(project);
    const write = stateWriter(project);
    const changes = chosen.flatMap((theirs): Change[] => {
      const key = keyOfItem(theirs);
      const mine = myVersion(versions, theirs);
      const kept = keep === 'both' ? bothNotes(project, mine, theirs) : { mine, theirs }[keep];
      // A decision is a version of its own, since the colleague may meanwhile decide the other way.
      const settled = { ...kept, history: mine.history.union(theirs.history).add(shortHash(randomUUID())) };
      versions.set(key, settled);
      return [
        dropConflict(theirs),
        { table: 'work_versions', key, row: versionRow(settled) },
        ...(keep === 'mine' ? [] : write(settled)),
      ];
    });
    if (chosen.length > 0)
      recordEdit(project, `Settle ${formatCount(chosen.length, 'conflict')}, keeping ${keep}`, changes);
    return { settled: chosen.length };
  });
}
