import { readTermFile } from '../../corpus/loose/term-file.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { HitReport, RefusedTerm, searchJobs } from '../../protocol/searches.ts';
import { describeQuery } from '../../query/describe.ts';
import { parseQuery } from '../../query/parse.ts';
import { type ListedTerm, readTermList } from '../../query/term-list.ts';
import type { Query } from '../../query/tree.ts';
import { fold } from '../../query/words.ts';
import { bringsInSetAside } from '../../requests/filter.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { countAttachments } from '../../store/attachments/outcomes.ts';
import type { Project } from '../../store/project.ts';
import type { Job, JobContext } from '../context.ts';
import { isTextual } from '../search/query-filter.ts';
import { findLeftAside } from '../search/selection.ts';
import { describeFilter, storeFilter } from '../search/stored-filter.ts';
import { SearchScope } from './scope.ts';

interface Hits {
  line: number;
  reading: string;
  documents: Int32Array;
}

/** The same for queries that differ only in letter case, spacing or the kind of quotation marks. */
function identityOf(query: Query): string {
  const folds = isTextual(query);
  return JSON.stringify(query, (key, value: unknown) =>
    folds && key === 'text' ? fold(String(value)).replace(/\s+/g, ' ').replaceAll('!', '*') : value,
  );
}

/** `known` has the hits of each distinct term so far, since a repeat is no other term. */
function findHits(
  scope: SearchScope,
  { line, query }: ListedTerm,
  known: Map<string, Hits>,
): Hits | RefusedTerm {
  if (query.includes('\t'))
    return { line, query, error: 'It has several columns, parted by a tab; give the term alone.' };
  try {
    const parsed = parseQuery(query);
    if (!parsed) return { line, query, error: 'It holds no word to search for.' };
    const identity = identityOf(parsed);
    const hits = known.get(identity) ?? {
      line,
      reading: describeQuery(parsed),
      documents: scope.find(query, parsed),
    };
    known.set(identity, hits);
    return hits;
  } catch (error) {
    if (!(error instanceof SkeinError && ['usage', 'input', 'limit'].includes(error.code))) throw error;
    return { line, query, error: error.message };
  }
}

function describeScope(project: Project, filter: Filter, documents: Int32Array): HitReport['scope'] {
  const { analysis } = resolveAnalysis(project, filter);
  const conditions = describeFilter(storeFilter(project, { ...filter, analysis }));
  const where = analysis === WHOLE_PROJECT ? ', in the whole project' : '';
  const aside = bringsInSetAside(filter) || project.withSetAside ? ', with those set aside' : '';
  return {
    description: conditions + where + aside,
    documents: documents.length,
    setAside: findLeftAside(project, filter).length,
    attachments: countAttachments(project, documents),
  };
}

async function countHits({ project, task }: JobContext, list: string, filter: Filter): Promise<HitReport> {
  const listed = readTermList(list);
  if (listed.length === 0) throw new SkeinError('input', 'The list has no terms; give one on each line.');
  const scope = new SearchScope(project, filter);
  const distinct = new Map<string, Hits>();
  const found: (Hits | RefusedTerm)[] = [];
  for (const term of listed) {
    await task.step({ stage: 'Searching for terms', done: found.length, total: listed.length });
    found.push(findHits(scope, term, distinct));
  }
  const finders = new Uint16Array((scope.documents.at(-1) ?? 0) + 1);
  for (const { documents } of distinct.values()) for (const document of documents) finders[document]++;
  const isUnique = (document: number): boolean => finders[document] === 1;
  const terms = found.map((hits, at) => {
    if ('error' in hits) return hits;
    const { line, query } = listed[at];
    const uniqueDocuments = hits.documents.filter(isUnique);
    return {
      ...{ line, query, reading: hits.reading, uniqueDocuments },
      documents: hits.documents.length,
      unique: uniqueDocuments.length,
      withThreads: scope.withThreads(hits.documents).length,
      repeats: hits.line === line ? undefined : hits.line,
    };
  });
  const documents = scope.documents.filter((document) => finders[document] > 0);
  const [unique, withThreads] = [documents.filter(isUnique), scope.withThreads(documents)];
  return {
    terms,
    total: { documents: documents.length, unique: unique.length, withThreads: withThreads.length },
    totalDocuments: { documents, unique, withThreads },
    scope: describeScope(project, filter, scope.documents),
  };
}

export const hitReport: Job<typeof searchJobs, 'hitReport'> = async (context, { terms, filter, out }) => {
  const write =
    out === undefined
      ? undefined
      : await (await import('./hit-tables.ts')).hitReportWriter(context, filter, out);
  const report = await countHits(context, terms, filter);
  await write?.(report);
  return report;
};

export const readTerms: Job<typeof searchJobs, 'readTerms'> = async (_, { textFile }) => {
  const text = await readTermFile(textFile);
  if (readTermList(text).length === 0) throw new SkeinError('input', `${textFile} has no terms.`);
  return text;
};
