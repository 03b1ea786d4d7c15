import type { Filter } from '../../protocol/filter.ts';
import { parseQuery } from '../../query/parse.ts';
import type { Query } from '../../query/tree.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import type { Project } from '../../store/project.ts';
import { threadsByDocument } from '../../store/searches/threads.ts';
import { evaluateQuery } from '../search/evaluate.ts';
import { isTextual } from '../search/query-filter.ts';
import { findDocuments } from '../search/selection.ts';

/** The documents that a filter lets through, found once for the many queries that are counted among them. */
export class SearchScope {
  readonly documents: Int32Array;
  readonly #project: Project;
  readonly #filter: Filter;
  readonly #members: Set<number>;

  constructor(project: Project, filter: Filter) {
    this.#project = project;
    this.#filter = filter;
    this.documents = findDocuments(project, filter);
    this.#members = new Set(this.documents);
  }

  within(documents: Int32Array): Int32Array {
    return documents.filter((document) => this.#members.has(document));
  }

  find(text: string, query: Query | undefined = parseQuery(text)): Int32Array {
    if (query && isTextual(query)) return this.within(evaluateQuery(this.#project, query));
    const results = resolveAnalysis(this.#project, this.#filter);
    return this.within(findDocuments(this.#project, { ...results, query: text, withSetAside: true }));
  }

  withThreads(documents: Int32Array): Int32Array {
    const threadOf = threadsByDocument(this.#project);
    const threads = new Set<number[]>();
    const found: number[] = [];
    for (const document of documents) {
      const thread = threadOf.get(document);
      if (thread) threads.add(thread);
      else found.push(document);
    }
    for (const thread of threads) for (const document of thread) found.push(document);
    return this.within(Int32Array.from(found));
  }
}
