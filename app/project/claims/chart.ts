import { chooseColumns } from '../../analysis/claims/columns.ts';
import {
  type ChartRequest,
  type ClaimChart,
  type claimJobs,
  type Decision,
  MAX_COLUMNS,
} from '../../protocol/claims.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Task } from '../../protocol/progress.ts';
import type { Draft } from '../../protocol/suggestion.ts';
import { documentWithId, readTitle } from '../../store/documents/documents.ts';
import { dateByDocument } from '../../store/documents/by-document.ts';
import { formatDay } from '../../wording/format.ts';
import type { Job } from '../context.ts';
import { readDay } from '../importing/day.ts';
import { readDrafts } from '../suggestion/drafts.ts';
import { familyFinder } from '../suggestion/family.ts';
import { rowOfDraft, tooLate } from '../suggestion/rank.ts';
import { SuggestionIndex } from '../suggestion/suggestion-index.ts';
import { readDraftClaim } from './draft-claim.ts';
import { ElementMatcher } from './matcher.ts';
import { searchPassages } from './search.ts';

interface CellDecision {
  element: number;
  id: string;
  decision: Decision;
}

function readDecisions({ accept, reject }: ChartRequest, elements: number): CellDecision[] {
  const read =
    (decision: Decision) =>
    (cell: string): CellDecision => {
      const [, number = '0', id = ''] = /^(\d+)\s*:\s*(.+)$/s.exec(cell) ?? [];
      if (Number(number) < 1 || Number(number) > elements)
        throw new SkeinError(
          'usage',
          `“${cell}” names no cell; give an element from 1 to ${elements}, a colon and a document’s id.`,
        );
      return { element: Number(number) - 1, id, decision };
    };
  return [...accept.map(read('accepted')), ...reject.map(read('rejected'))];
}

async function buildChart(
  index: SuggestionIndex,
  draft: Draft,
  request: ChartRequest,
  task: Task,
): Promise<ClaimChart> {
  const { project, corpus, keys } = index;
  const { elements, ...numbers } = readDraftClaim(draft, request);
  const decisions = readDecisions(request, elements.length);
  const matcher = new ElementMatcher(index, elements);
  if (matcher.weights.every((weight) => weight === 0))
    throw new SkeinError('input', 'The claim has no words to search for.');

  const dateOf = dateByDocument(project);
  const dates = Float64Array.from(corpus.documents, (document) => dateOf.at(document) ?? NaN);
  const { late, undated } = tooLate(dates, request.before);
  const own = new Set(
    [...familyFinder(index, request.family)(draft), rowOfDraft(index, draft)].filter((row) => row >= 0),
  );
  const barred = new Set([-1, ...late, ...own]);
  const rowNamed = (id: string): number => {
    const row = index.rowOf(documentWithId(project, id));
    if (!barred.has(row)) return row;
    throw new SkeinError(
      'input',
      `“${id}” cannot be charted: its date, its family or the analysis leaves it out.`,
    );
  };
  const asked = [...new Set(request.column.map(rowNamed))];
  if (asked.length > MAX_COLUMNS)
    throw new SkeinError('limit', `A chart has at most ${MAX_COLUMNS} documents across.`);
  const decided = decisions.map(({ id }) => rowNamed(id));
  const eligible = [...keys.keys()].filter((row) => !barred.has(row));
  const { found, ...counts } = await searchPassages(
    index,
    { matcher, elements, eligible, named: [...asked, ...decided] },
    task,
  );

  for (const [at, { element, id, decision }] of decisions.entries()) {
    const cell = found.find(({ row }) => row === decided[at])?.cells[element];
    if (!cell)
      throw new SkeinError(
        'input',
        `“${id}” has nothing close to element ${element + 1} to accept or reject.`,
      );
    if ((cell.decision ??= decision) !== decision)
      throw new SkeinError('usage', `The cell ${element + 1}:${id} is both accepted and rejected.`);
  }
  const rows =
    asked.length > 0 ? asked : new Set([...chooseColumns(found).map(({ row }) => row), ...decided]);
  const byRow = new Map(found.map(({ row, cells }) => [row, cells]));
  return {
    elements: elements.map((text, at) => ({
      text,
      matches: found
        .flatMap(({ cells }) => cells[at] ?? [])
        .filter(({ decision }) => decision !== 'rejected')
        .sort((first, second) => second.score - first.score)
        .slice(0, request.top),
      searched: matcher.weights[at] > 0,
    })),
    columns: [...rows].map((row) => ({
      id: keys[row],
      document: corpus.documents[row],
      title: readTitle(project, corpus.documents[row]),
      date: Number.isNaN(dates[row]) ? null : dates[row],
      cells: byRow.get(row) ?? [],
    })),
    ...numbers,
    before: request.before === undefined ? '' : formatDay(readDay(request.before)),
    leftOut: [...own].map((row) => keys[row]),
    undated,
    eligible: eligible.length,
    ...counts,
    revision: index.revision,
  };
}

export const chartClaim: Job<typeof claimJobs, 'chartClaim'> = async ({ project, task }, request) => {
  const write =
    request.out === undefined
      ? undefined
      : await (await import('./file.ts')).chartWriter(project, request.out, request);
  const drafts = await readDrafts(request);
  if (drafts.length > 1)
    throw new SkeinError('usage', `A chart is of one draft, and the table has ${drafts.length}.`);
  await task.step({ stage: 'Reading the corpus' });
  const index = SuggestionIndex.of(project);
  if (request.revision !== undefined && request.revision !== index.revision)
    throw new SkeinError(
      'input',
      'The project has changed since this chart was made; chart the claim again first.',
    );
  const chart = await buildChart(index, drafts[0], request, task);
  await write?.(chart);
  return chart;
};
