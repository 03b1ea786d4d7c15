import { type TimeInterval, utcDay, utcMonday, utcMonth, utcYear } from 'd3-time';
import { findBursts } from '../../analysis/topics/bursts.ts';
import { withoutStrayMonths } from '../../drawing/stray-months.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { TopicTimeline } from '../../protocol/topics.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import type { Project } from '../../store/project.ts';
import { dateByDocument } from '../../store/documents/by-document.ts';
import { nodeByDocument } from '../../store/topics/topics.ts';
import { cachedAnswer } from '../search/cached.ts';
import { countByMonth } from '../search/counts.ts';
import { findCounted } from '../search/selection.ts';
import { parentByNode } from './counts.ts';

const MOST_PERIODS = 300;
/** Where periods hold fewer, on average, the gaps between documents would pass for a pattern. */
const LEAST_PER_PERIOD = 4;

/** The shortest periods that suit the dates of the run's analysis. */
function findEdges(project: Project, run: number): number[] {
  const months = withoutStrayMonths(countByMonth(project, { run }).months);
  if (months.length === 0) return [];
  const [start, end] = [
    new Date(months[0].value),
    utcMonth.offset(new Date(months[months.length - 1].value)),
  ];
  const most = Math.min(MOST_PERIODS, months.reduce((sum, { count }) => sum + count, 0) / LEAST_PER_PERIOD);
  // Dates that are only a month or a year would otherwise all fall into their first week.
  const dates = dateByDocument(project).filter((date) => !Number.isNaN(date));
  const areStartsOf = (unit: TimeInterval): boolean =>
    dates.every((date) => unit.floor(new Date(date)).getTime() === date);
  const finest = areStartsOf(utcMonth)
    ? areStartsOf(utcYear)
      ? []
      : [utcMonth]
    : [utcDay, utcMonday, utcMonth];
  const interval = finest.find((each) => each.range(start, end).length <= most) ?? utcYear;
  return [...interval.range(interval.floor(start), end), interval.ceil(end)].map(Number);
}

/** The period that holds a date, or else the number of periods. */
function periodOf(edges: number[], date: number): number {
  let [low, high] = [0, edges.length - 1];
  if (!(date >= edges[low] && date < edges[high])) return high;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (edges[middle] <= date) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * A row for each node, with its descendants' documents, and a column for each period, with a last one for the rest.
 * Row 0 is the whole run. It is kept, since zooming asks for other nodes under the same filter.
 */
function tally(project: Project, name: string, filter: Filter, run: number, edges: number[]): Int32Array {
  return cachedAnswer(project, { name, filter, areas: ['runs'], variant: run }, () => {
    const [nodeOf, parents, dateOf] = [
      nodeByDocument(project, run),
      parentByNode(project, run),
      dateByDocument(project),
    ];
    const width = edges.length;
    const counts = new Int32Array(parents.length * width);
    for (const document of findCounted(project, { ...filter, run }))
      if (document < nodeOf.length) counts[nodeOf[document] * width + periodOf(edges, dateOf[document])] += 1;
    for (let node = parents.length - 1; node > 0; node--)
      for (let at = 0; at < width; at++) counts[parents[node] * width + at] += counts[node * width + at];
    return counts;
  });
}

/** Bursts are found without the filter: one that keeps a month, or one mailbox, would make every node burst then. */
export function topicTimeline(project: Project, filter: Filter, nodes: number[]): TopicTimeline {
  const none = { edges: [], rows: [], outside: 0 };
  const { run } = resolveAnalysis(project, filter);
  if (run === undefined) return none;
  const edges = project.cached('topic periods', ['corpus', 'analyses', 'zone'], run, () =>
    findEdges(project, run),
  );
  if (edges.length === 0) return none;
  const whole = tally(project, 'topic volume', { unit: filter.unit }, run, edges);
  const passing = Object.keys(filter).every((key) => key === 'run' || key === 'unit')
    ? whole
    : tally(project, 'topic timeline', filter, run, edges);
  const width = edges.length;
  const rowOf = (counts: Int32Array, node: number): Int32Array =>
    counts.subarray(node * width, (node + 1) * width - 1);
  const known = nodes.filter((id) => id * width < whole.length);
  const rows = known.map((id) => {
    const counts = Array.from(rowOf(passing, id));
    const bursts = findBursts(rowOf(whole, id), rowOf(whole, 0)).map(({ first, last, count, expected }) => ({
      since: edges[first],
      until: edges[last + 1],
      size: count,
      count: counts.slice(first, last + 1).reduce((sum, each) => sum + each, 0),
      rise: count / expected,
    }));
    return { id, counts, bursts: bursts.filter(({ count }) => count > 0) };
  });
  const [parents, asked] = [parentByNode(project, run), new Set(known)];
  const isBelowAnother = (id: number): boolean =>
    parents[id] > 0 && (asked.has(parents[id]) || isBelowAnother(parents[id]));
  const outside = known
    .filter((id) => !isBelowAnother(id))
    .reduce((sum, id) => sum + passing[(id + 1) * width - 1], 0);
  return { edges, rows, outside };
}
