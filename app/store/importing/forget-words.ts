// What outlives a removal may still quote the removed documents: a keyword has the commonest spelling in the whole
// corpus, and a filter may name what it left out.

import type { TopicNode } from '../../protocol/clusters.ts';
import type { StoredFilter, StoredNode } from '../../protocol/filter.ts';
import { wordsOf } from '../../query/words.ts';
import { joinName, OWN_NAMES } from '../../wording/own-names.ts';
import { loadArrays } from '../arrays.ts';
import { readRun } from '../clusters/runs.ts';
import { readStopWords } from '../history/edits.ts';
import type { Project } from '../project.ts';
import { clearRecentSearches } from '../searches/searches.ts';
import { forgetStandings } from '../ties/standings.ts';
import { readTopics } from '../topics/topics.ts';
import { forgetInWork } from '../work/conflicts.ts';
import type { LostWords } from './lost-words.ts';

const ERASED: StoredFilter = { version: 1, root: { any: [] }, erased: true };

export function forgetWords(project: Project, lost: LostWords): void {
  forgetInWork(project, lost, textsIn);
  for (const run of project.column<number>('SELECT id FROM runs')) forgetInRun(project, run, lost);
  forgetInFilters(project, lost, 'rules', 'reason');
  forgetInFilters(project, lost, 'analyses', 'name');
  forgetInFilters(project, lost, 'saved_searches', 'name');
  clearRecentSearches(project);
  forgetInModels(project, lost);
  // Two names may have come to read alike.
  for (const table of ['analyses', 'saved_searches'])
    project.run(
      `UPDATE ${table} SET name = name || ' ' || id
       WHERE EXISTS (SELECT 1 FROM ${table} other WHERE other.name = ${table}.name AND other.id < ${table}.id)`,
    );
  forgetStandings(project, (name) => lost.isName(name) || lost.areIn(name));
  for (const word of readStopWords(project))
    if (lost.areIn(word)) project.run('DELETE FROM stop_words WHERE word = ?', word);
}

/** The search that a tag's model started from. */
function forgetInModels(project: Project, lost: LostWords): void {
  const sql = `SELECT id, record ->> '$.request.query' AS query FROM models WHERE query NOT NULL`;
  for (const { id, query } of project.rows<{ id: number; query: string }>(sql))
    if (lost.areInQuery(query))
      project.run(`UPDATE models SET record = json_remove(record, '$.request.query') WHERE id = ?`, id);
}

function forgetInRun(project: Project, id: number, lost: LostWords): void {
  const { run, clusters } = readRun(project, id);
  const stays = (word: string): boolean => !lost.areIn(word);
  const partStays = (part: string): boolean => OWN_NAMES.has(part) || (stays(part) && isHeld(project, part));
  const shorten = (name: string): string => joinName(name.split(', ').filter(partStays));
  const prune = (node: TopicNode): TopicNode => ({
    ...node,
    keywords: node.keywords.filter(stays),
    children: node.children.map(prune),
  });
  const change = run.steering?.change;
  if (change?.action === 'seed') change.words = change.words.map((word) => lost.blankOut(word));
  if (change?.action === 'remove-word') change.word = lost.blankOut(change.word);
  const changes = {
    description: run.description.replace(/“.*”/s, (quoted) => lost.blankOut(quoted)),
    steering: run.steering,
    stopWords: run.stopWords.filter(stays),
    tree: run.tree && prune(run.tree),
  };
  project.run(
    'UPDATE runs SET record = json_patch(record, ?), clusters = ? WHERE id = ?',
    JSON.stringify(changes),
    JSON.stringify(
      clusters.map((cluster) => ({
        ...cluster,
        name: cluster.name && shorten(cluster.name),
        keywords: cluster.keywords.filter(({ word }) => stays(word)),
      })),
    ),
    id,
  );
  let renamed = false;
  for (const topic of readTopics(project, id)) {
    const name = shorten(topic.name) || `Topic ${topic.id}`;
    renamed ||= name !== topic.name;
    project.run(
      'UPDATE topics SET name = ?, keywords = ? WHERE run = ? AND id = ?',
      name,
      JSON.stringify(topic.keywords.filter(stays)),
      id,
      topic.id,
    );
  }
  const map = `map ${id}`;
  const terrain = loadArrays<{ terrain: string[] }>(project, map, ['terrain'])?.terrain[0];
  // The map is drawn again when it is next wanted.
  if (terrain && (renamed || !textsIn(JSON.parse(terrain)).every(stays)))
    project.run(`DELETE FROM arrays WHERE owner IN (@map, @map || ' people')`, { map });
}

/** A phrase may be lost although each of its words is not. */
function isHeld(project: Project, phrase: string): boolean {
  const words = wordsOf(phrase);
  const standsIn = (index: string): boolean =>
    project.value(`SELECT 1 FROM ${index} WHERE ${index} MATCH ? LIMIT 1`, `"${words.join(' ')}"`) !==
    undefined;
  return (
    words.length < 2 || ['document_search', 'party_search', 'attachment_search', 'file_search'].some(standsIn)
  );
}

function forgetInFilters(project: Project, lost: LostWords, table: string, title: string): void {
  const rows = project.rows<{ id: number; title: string; filter: string }>(
    `SELECT id, ${title} AS title, filter FROM ${table} WHERE filter NOT NULL`,
  );
  for (const row of rows) {
    const stored = JSON.parse(row.filter) as StoredFilter;
    const root = pruneNode(stored.root, lost);
    const isLost = namesLost(root, lost) || textsIn(stored.renamedTags).some((tag) => lost.isName(tag));
    project.run(
      `UPDATE ${table} SET ${title} = ?, filter = ? WHERE id = ?`,
      lost.blankOut(row.title),
      JSON.stringify(isLost ? ERASED : { ...stored, root }),
      row.id,
    );
  }
}

function pruneNode(node: StoredNode, lost: LostWords): StoredNode {
  const below = (part: StoredNode): StoredNode => pruneNode(part, lost);
  const { analysis, documents, all, any, not } = node;
  return {
    ...node,
    analysis: analysis && { ...analysis, name: lost.blankOut(analysis.name) },
    documents: documents?.filter((key) => !lost.isName(key)),
    ...{ all: all?.map(below), any: any?.map(below), not: not && below(not) },
  };
}

function namesLost({ query, all = [], any = [], not, ...leaves }: StoredNode, lost: LostWords): boolean {
  const { people, spelling, owner, roles, exchanges } = leaves;
  const named = [
    people,
    spelling,
    owner,
    roles?.map(({ person }) => person),
    exchanges?.map((pair) => pair.people),
  ];
  return (
    lost.areInQuery(query ?? '') ||
    textsIn(leaves).some((text) => lost.isName(text)) ||
    textsIn([named, leaves.domainTie, leaves.column?.value]).some((text) => lost.areIn(text)) ||
    [...all, ...any, ...(not ? [not] : [])].some((part) => namesLost(part, lost))
  );
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
