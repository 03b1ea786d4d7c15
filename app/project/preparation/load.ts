import { leastFrequency } from '../../corpus/text/vocabulary.ts';
import {
  columnCounts,
  fromEntries,
  selectColumns,
  selectRows,
  type SparseMatrix,
} from '../../numeric/sparse.ts';
import { readMembers } from '../../store/analyses/analyses.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { readStopWords } from '../../store/history/edits.ts';
import { readPersonOfParties } from '../../store/people/identities.ts';
import type { Project } from '../../store/project.ts';
import { listPartyMoves } from '../../store/exporting/provenance.ts';
import type { Corpus, CorpusOptions } from './corpus.ts';
import { readRows } from './counts.ts';
import { buildHypergraph, type DocumentRelations } from './hypergraph.ts';
import { type Reading, readingOf } from './sentences.ts';
import { hashOf, type PreparedArrays, readPrepared, readPreparedFiles } from './stored.ts';
import { documentsOfRules, listAppliedRules } from '../../store/set-aside/rules.ts';

// prettier-ignore
const LOADED = [
  'documents', 'dates', 'groups', 'parents', 'terms', 'words', 'citationOffsets', 'citationIndices', 'citationValues',
  'partyOffsets', 'parties', 'roles',
] as const;
type Loaded = Pick<PreparedArrays, (typeof LOADED)[number]>;

/** With no more citations a document than this, classes stand in for them. */
const FEW_CITATIONS = 0.1;

/** The caller's analysis as prepared, under the analyst's removed words and merged people. It reads no text. */
export function loadCorpus(project: Project, options: CorpusOptions = {}): Corpus {
  return project.read(() => readCorpus(project, options));
}

function readCorpus(project: Project, options: CorpusOptions): Corpus {
  const { hash, arrays } = readPrepared(project, LOADED);
  const reading = readingOf(project);
  const personOf = readPersonOfParties(project);
  const files = readPreparedFiles(project)?.carried;
  const edits = {
    stopWords: readStopWords(project),
    partyMoves: listPartyMoves(project),
    rules: listAppliedRules(project),
  };
  const aside = new Set(documentsOfRules(project, edits.rules));
  const members = options.members ?? readMembers(project, resolveAnalysis(project).analysis);
  const rows = chooseRows(arrays.documents, [members, options.documents]).filter(
    (row) => !aside.has(arrays.documents[row]),
  );
  const counts = readRows(project, arrays, rows);
  // A result must hold no word that only documents outside it have.
  const frequencies = members || aside.size > 0 ? columnCounts(counts) : undefined;
  const fewest = members && frequencies ? leastFrequency(frequencies, rows.length) : 1;
  const columns = Int32Array.from(arrays.terms.keys()).filter(
    (term) => !reading.stopped.has(arrays.terms[term]) && (!frequencies || frequencies[term] >= fewest),
  );
  const terms = Array.from(columns, (term) => arrays.terms[term]);
  const citations = citationsOf(arrays);
  const ownCitations = select(citations, rows, rows);
  // An analysis may lack the citations that its project has, or have those that it lacks.
  const cited = members ? ownCitations : citations;
  const hasCitations = cited.indices.length > FEW_CITATIONS * cited.rows;
  const ties = { ...tiesOf(arrays, personOf), hasCitations, files, affiliations: options.affiliations };

  return {
    hash: hashOf([[hash], rows, columns, personOf]),
    edits,
    documents: rows.map((row) => arrays.documents[row]),
    counts: columns.length < counts.columns ? selectColumns(counts, columns) : counts,
    terms,
    words: Array.from(columns, (term) => arrays.words[term]),
    citations: ownCitations,
    groups: renumber(rows.map((row) => arrays.groups[row])),
    dates: Float64Array.from(rows, (row) => arrays.dates[row]),
    hypergraph: (hypergraphOptions = {}) => buildHypergraph(project, ties, rows, hypergraphOptions),
    vectorise: createVectoriser(reading, terms),
  };
}

/** Those that are in every list that is given. */
function chooseRows(documents: Int32Array, lists: (ArrayLike<number> | undefined)[]): Int32Array {
  const sets = lists.flatMap((list) => (list ? new Set(Array.from(list)) : []));
  return Int32Array.from(documents.keys()).filter((row) => sets.every((set) => set.has(documents[row])));
}

function citationsOf({ documents, citationOffsets, citationIndices, citationValues }: Loaded): SparseMatrix {
  const rows = documents.length;
  return { rows, columns: rows, offsets: citationOffsets, indices: citationIndices, values: citationValues };
}

function tiesOf(arrays: Loaded, personOf: Int32Array): Omit<DocumentRelations, 'hasCitations'> {
  const { documents, groups, parents, partyOffsets, parties, roles } = arrays;
  const participation = { offsets: partyOffsets, parties: parties.map((party) => personOf[party]), roles };
  return {
    documents,
    groups,
    parents,
    participation,
    personCount: personOf.length,
  };
}

/** Copies nothing where all is kept. */
function select(matrix: SparseMatrix, rows: Int32Array, columns: Int32Array): SparseMatrix {
  const shortened = rows.length < matrix.rows ? selectRows(matrix, rows) : matrix;
  return columns.length < matrix.columns ? selectColumns(shortened, columns) : shortened;
}

/** From 0, in order of first sight. */
function renumber(groups: Int32Array): Int32Array {
  const numbers = new Map<number, number>();
  for (const group of groups) if (!numbers.has(group)) numbers.set(group, numbers.size);
  return groups.map((group) => numbers.get(group) ?? 0);
}

function createVectoriser({ reader }: Reading, terms: string[]): Corpus['vectorise'] {
  const columnOf = new Map(terms.map((term, column) => [term, column]));
  return (text) => {
    const columns = reader.stems(text).flatMap((stem) => columnOf.get(stem) ?? []);
    return fromEntries(1, terms.length, new Int32Array(columns.length), columns);
  };
}
