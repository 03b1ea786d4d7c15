import { SkeinError } from '../../protocol/errors.ts';
import { TAG_KEYS, type Tagging, type TaggingRequest, type TagView } from '../../protocol/tags.ts';
import { formatCount } from '../../wording/format.ts';
import { readMembers } from '../../store/analyses/analyses.ts';
import { type Change, recordEdit } from '../../store/history/edits.ts';
import { type StampColumns, stampColumns } from '../../store/history/stamp.ts';
import type { Project } from '../../store/project.ts';
import { listRejectedTags, readDecisions, readDraws, readRejections } from '../../store/review/decisions.ts';
import { documentsOfRules, listRulesInForce } from '../../store/set-aside/rules.ts';
import { documentsWithTag, listTags, othersInThreads, readTagged } from '../../store/tags/tags.ts';
import { followRenamedTag } from '../analyses/renamed-tags.ts';
import { renameTagInSearches } from '../searches/renamed-tags.ts';
import { findDocuments } from '../search/selection.ts';

const LONGEST_TAG = 100;

const tidy = (typed: string): string => typed.toWellFormed().normalize().replace(/\s+/g, ' ').trim();

function findTag(known: TagView[], typed: string): TagView | undefined {
  const name = tidy(typed).toLowerCase();
  return known.find(({ tag }) => tag.toLowerCase() === name);
}

function requireTag(known: TagView[], typed: string): TagView {
  const found = findTag(known, typed);
  if (!found) throw new SkeinError('input', `The project has no tag “${typed}”.`);
  return found;
}

function checkName(typed: string): string {
  const name = tidy(typed);
  if (name === '') throw new SkeinError('usage', 'A tag needs a name.');
  if (name.length > LONGEST_TAG)
    throw new SkeinError('usage', `A tag has at most ${LONGEST_TAG} characters; put the rest in a note.`);
  if (name.includes(';'))
    throw new SkeinError(
      'usage',
      'A tag cannot hold a semicolon, which parts one tag from the next in exports.',
    );
  return name;
}

/** Each once, as the project spells it. A tag may be new, or have had nothing but noes. */
export function spellTags(project: Project, typed: string[]): string[] {
  const known = [...listTags(project).map(({ tag }) => tag), ...listRejectedTags(project)];
  const spelt = typed.map(checkName).map((name) => {
    const found = known.find((tag) => tag.toLowerCase() === name.toLowerCase());
    if (found === undefined) known.push(name);
    return found ?? name;
  });
  return [...new Set(spelt)];
}

/** Where the other tag has a decision of its own, that stands. */
function moveDecisions(project: Project, from: string, to: string, isMerge: boolean): Change[] {
  const decided = new Set(readDecisions(project, to).map(({ document }) => document));
  const rejections = readRejections(project, from).flatMap(({ document, ...row }): Change[] => [
    { table: 'rejections', key: [document, from], row: null },
    ...(decided.has(document) ? [] : [{ table: 'rejections' as const, key: [document, to], row }]),
  ]);
  // A sample says nothing of a merged tag's recall.
  const dropped = (isMerge ? [from, to] : [from]).flatMap((tag) =>
    readDraws(project, tag).map(({ document }): Change => ({
      table: 'recall_draws',
      key: [document, tag],
      row: null,
    })),
  );
  const moved = (isMerge ? [] : readDraws(project, from)).map(({ document, ...row }): Change => ({
    table: 'recall_draws',
    key: [document, to],
    row,
  }));
  return [...rejections, ...dropped, ...moved];
}

const tagChange = (document: number, tag: string, row: StampColumns | null): Change => ({
  table: 'tags',
  key: [document, tag],
  row,
});

const keyChange = (key: number, tag: string | null): Change => ({
  table: 'tag_keys',
  key,
  row: tag === null ? null : { tag },
});

export function planTagging(
  project: Project,
  request: TaggingRequest,
): { tagging: Tagging; changes: Change[] } {
  const known = listTags(project);
  const remove = new Set(request.remove.map((typed) => requireTag(known, typed).tag));
  const add = new Set<string>();
  const newTags: string[] = [];
  for (const name of spellTags(project, request.add)) {
    const found = findTag(known, name);
    if (!found) {
      known.push({ tag: name, count: 0, key: null });
      newTags.push(name);
    }
    add.add(found?.tag ?? name);
  }
  for (const tag of add.intersection(remove))
    throw new SkeinError('usage', `The tag “${tag}” cannot be both added and removed.`);

  const matched = findDocuments(project, request.filter);
  // A thread is tagged whole, also where part of it is set aside or outside the analysis.
  const others = request.threads ? othersInThreads(project, matched) : [];
  const members = readMembers(project, project.analysis);
  const chosen = new Set([...matched, ...others]);
  const having = (tag: string): Set<number> => new Set(documentsWithTag(project, tag));
  const added = [...add].map((tag) => ({ tag, documents: [...chosen.difference(having(tag))] }));
  const removed = [...remove].map((tag) => ({ tag, documents: [...chosen.intersection(having(tag))] }));
  const counted = (steps: typeof added): Tagging['added'] =>
    steps.map(({ tag, documents }) => ({ tag, count: documents.length }));
  const made = stampColumns(project);
  const freeKeys = TAG_KEYS.filter((key) => !known.some((taken) => taken.key === key));
  return {
    tagging: {
      matched: matched.length,
      fromThreads: others.length,
      setAside: new Set(others).intersection(new Set(documentsOfRules(project, listRulesInForce(project))))
        .size,
      outside: members ? new Set(others).difference(new Set(members)).size : 0,
      changed: new Set([...added, ...removed].flatMap(({ documents }) => documents)).size,
      added: counted(added),
      removed: counted(removed),
    },
    changes: [
      ...added.flatMap(({ tag, documents }) => documents.map((id) => tagChange(id, tag, made))),
      ...removed.flatMap(({ tag, documents }) => documents.map((id) => tagChange(id, tag, null))),
      ...newTags.slice(0, freeKeys.length).map((tag, at) => keyChange(freeKeys[at], tag)),
    ],
  };
}

function describeTagging({ added, removed }: Tagging): string {
  const some = (count: number): string => (count === 1 ? 'a document' : formatCount(count, 'document'));
  return [
    ...added.flatMap(({ tag, count }) => (count > 0 ? `Tag ${some(count)} “${tag}”` : [])),
    ...removed.flatMap(({ tag, count }) => (count > 0 ? `Take the tag “${tag}” from ${some(count)}` : [])),
  ].join('; ');
}

export function previewTagging(project: Project, request: TaggingRequest): Tagging {
  return project.read(() => planTagging(project, request).tagging);
}

/** A new tag takes the first free key. What changes nothing leaves no step in the history. */
export function tagDocuments(project: Project, request: TaggingRequest): Tagging {
  return project.write([], () => {
    const { tagging, changes } = planTagging(project, request);
    if (tagging.changed > 0) recordEdit(project, describeTagging(tagging), changes);
    return tagging;
  });
}

export function renameTag(project: Project, typed: string, name: string): { tag: string; changed: number } {
  return project.write([], () => {
    const known = listTags(project);
    const old = requireTag(known, typed);
    const other = findTag(
      known.filter((tag) => tag !== old),
      name,
    );
    const tag = other?.tag ?? checkName(name);
    if (tag === old.tag) return { tag, changed: 0 };
    const documents = readTagged(project, old.tag);
    const having = new Set(documentsWithTag(project, tag));
    recordEdit(
      project,
      `${other ? 'Merge' : 'Rename'} the tag “${old.tag}” ${other ? 'into' : 'to'} “${tag}”`,
      [
        ...documents.flatMap(({ document, ...made }) => [
          tagChange(document, old.tag, null),
          ...(having.has(document) ? [] : [tagChange(document, tag, made)]),
        ]),
        ...(old.key === null ? [] : [keyChange(old.key, other?.key ? null : tag)]),
        ...moveDecisions(project, old.tag, tag, other !== undefined),
        ...followRenamedTag(project, old.tag, tag),
        ...renameTagInSearches(project, old.tag, tag),
      ],
    );
    return { tag, changed: documents.length };
  });
}

export function setTagKey(project: Project, typed: string, key: number | null): void {
  project.write([], () => {
    const { tag, key: before } = requireTag(listTags(project), typed);
    if (key === before) return;
    recordEdit(
      project,
      key === null ? `Take its key from the tag “${tag}”` : `Give the tag “${tag}” key ${key}`,
      [...(before === null ? [] : [keyChange(before, null)]), ...(key === null ? [] : [keyChange(key, tag)])],
    );
  });
}
