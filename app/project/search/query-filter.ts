// A query as a filter's tree, so that its AND, OR and NOT also combine labels, tags, clusters and dates.

import type { Facet } from '../../protocol/documents.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { type Filter, UNASSIGNED } from '../../protocol/filter.ts';
import type { MailRoute } from '../../protocol/mail-routes.ts';
import type { Fact } from '../../protocol/patent-facts.ts';
import { type FilterField, isFilterField, type State } from '../../query/fields.ts';
import { findValue } from '../../query/known-values.ts';
import { readDayRange } from '../../query/ranges.ts';
import { type Query, matchesOf, phrasesOf } from '../../query/tree.ts';
import { documentWithId } from '../../store/documents/documents.ts';
import type { Project } from '../../store/project.ts';
import { readLimit } from '../importing/day.ts';
import { listContained } from '../overlap/contained.ts';
import { readPairs } from '../overlap/pairs.ts';
import { evaluateQuery } from './evaluate.ts';
import { columnLeaf, factLeaf } from './fact-leaves.ts';

/** The values of a facet in the whole project, under the run and model that the query is about. */
export type ValuesOf = (facet: Facet) => string[];

const KEPT_ANSWERS = 16;

type ToLeaf = (text: string, valuesOf: ValuesOf, project: Project) => Filter;

function byFact(fact: Fact): ToLeaf {
  return (text, valuesOf, project) => factLeaf(project, fact, text, () => valuesOf(fact));
}

const STATE_LEAVES: Record<State, (project: Project) => Filter> = {
  contained: (project) => ({ documents: listContained(project) }),
  'near-copy': (project) => ({ documents: readPairs(project, 'near copies').documents }),
  new: () => ({ isNew: true }),
};

/** A value that the project does not know is refused, since finding nothing would pass for an answer. */
const LEAVES: Record<FilterField, ToLeaf> = {
  label: (text, valuesOf) => ({ label: findValue(text, valuesOf('label'), 'label') }),
  tag: (text, valuesOf) => ({ tag: findValue(text.normalize(), valuesOf('tag'), 'tag') }),
  prediction: (text, valuesOf) => ({
    prediction: findValue(text, valuesOf('prediction'), 'predicted label'),
  }),
  custodian: (text, valuesOf) => ({ custodian: findValue(text, valuesOf('custodian'), 'mailbox of') }),
  cluster: (text, valuesOf) => ({
    clusters: [
      Number(findValue(text, [...new Set([...valuesOf('cluster'), `${UNASSIGNED}`])], 'cluster', 'This run')),
    ],
  }),
  topic: (text, valuesOf) => ({ topic: Number(findValue(text, valuesOf('topic'), 'topic')) }),
  mail: (text) => ({ mail: text.toLowerCase() as MailRoute }),
  since: (text) => readLimit('since', text),
  until: (text) => readLimit('until', text),
  priority: byFact('priority'),
  filed: byFact('filed'),
  published: (text) => ({ ...readDayRange(text) }),
  jurisdiction: byFact('jurisdiction'),
  kind: byFact('kind'),
  status: byFact('status'),
  'family-size': byFact('familySize'),
  cites: byFact('cites'),
  'cited-by': byFact('citedBy'),
  column: (text, _, project) => columnLeaf(project, text),
  id: (text, _, project) => ({ documents: [documentWithId(project, text)] }),
  is: (text, _, project) => STATE_LEAVES[text.toLowerCase() as State](project),
};

interface Options {
  timeZone?: string;
  /** It was valid when it was kept, so what it names and has gone since matches nothing. */
  isStored?: boolean;
}

function orNothing(toLeaf: ToLeaf): ToLeaf {
  return (...given) => {
    try {
      return toLeaf(...given);
    } catch (error) {
      if (error instanceof SkeinError && error.code === 'input') return { any: [] };
      throw error;
    }
  };
}

export function isTextual(query: Query): boolean {
  return !matchesOf(query).some(({ field }) => isFilterField(field));
}

/** What is only about text is answered as a whole by the index, which is far quicker than a subquery for each word. */
export function toFilter(project: Project, query: Query, valuesOf: ValuesOf, options: Options = {}): Filter {
  if (isTextual(query)) return { documents: answer(project, query) };
  const convert = (part: Query): Filter => toFilter(project, part, valuesOf, options);
  if (query.type === 'not') return { not: convert(query.part) };
  if (query.type === 'match') {
    const { timeZone, isStored } = options;
    const strict = LEAVES[query.field as FilterField];
    const toLeaf = isStored ? orNothing(strict) : strict;
    return {
      any: phrasesOf(query.pattern).map(({ text }) => ({ timeZone, ...toLeaf(text, valuesOf, project) })),
    };
  }
  const textual: Query = { type: query.type, parts: query.parts.filter(isTextual) };
  const others = query.parts.filter((part) => !isTextual(part));
  const parts = (textual.parts.length > 0 ? [textual, ...others] : others).map(convert);
  return query.type === 'and' ? { all: parts } : { any: parts };
}

/** The window asks for a list and all of its facets with one filter, so recent queries keep their answers. */
function answer(project: Project, query: Query): Int32Array {
  const answers = project.cached('answers', ['corpus', 'people'], null, () => new Map<string, Int32Array>());
  const key = JSON.stringify(query);
  const documents = answers.get(key) ?? evaluateQuery(project, query);
  if (answers.size === KEPT_ANSWERS) answers.clear();
  answers.set(key, documents);
  return documents;
}
