import type { Order } from '../../app/protocol/filter.ts';
import { type Fact, FACTS, ORDERED_BY, PATENT_ORDERS } from '../../app/protocol/patent-facts.ts';
import { FACT_NAMES } from '../../app/wording/patent-facts.ts';
import { call } from '../state/bridge.svelte.ts';
import { project } from '../state/project.svelte.ts';
import { query } from '../state/query.svelte.ts';

export const LAYOUTS = [
  { value: 'list', label: 'List' },
  { value: 'table', label: 'Table' },
] as const;

/** Kept from one visit of the screen to the next. */
export const layout = $state<{ patents: 'list' | 'table' }>({ patents: 'list' });

export interface Column {
  name: Fact | 'number' | 'title' | 'applicant' | 'published';
  title: string;
  /** A track of the grid. */
  width: string;
  /** A click on the heading goes through these in turn. */
  orders: { order: Order; descending: boolean }[];
}

const WIDTHS: Record<Fact, number> = {
  priority: 84,
  filed: 84,
  jurisdiction: 84,
  kind: 44,
  status: 84,
  familySize: 80,
  cites: 48,
  citedBy: 64,
};

function columnOf(fact: Fact): Column {
  const orders = PATENT_ORDERS.filter((order) => ORDERED_BY[order].fact === fact);
  return {
    name: fact,
    title: FACT_NAMES[fact].title,
    width: `minmax(0, ${WIDTHS[fact]}px)`,
    orders: orders.map((order) => ({ order, descending: ORDERED_BY[order].descending })),
  };
}

export function columnsFor(facts: Fact[]): Column[] {
  const isDate = (fact: Fact): boolean => fact === 'priority' || fact === 'filed';
  return [
    { name: 'number', title: 'Number', width: 'minmax(0, 140px)', orders: [] },
    {
      name: 'title',
      title: 'Title',
      width: 'minmax(100px, 2fr)',
      orders: [{ order: 'title', descending: false }],
    },
    { name: 'applicant', title: 'Applicant', width: 'minmax(60px, 1fr)', orders: [] },
    ...facts.filter(isDate).map(columnOf),
    {
      name: 'published',
      title: 'Published',
      width: 'minmax(0, 84px)',
      orders: [
        { order: 'newest', descending: true },
        { order: 'oldest', descending: false },
      ],
    },
    ...facts.filter((fact) => !isDate(fact)).map(columnOf),
  ];
}

export function tracksOf(columns: Column[]): string {
  return columns.map(({ width }) => width).join(' ');
}

/** The facts that any patent has. Call it while a component is being set up. */
export function followKnownFacts(): () => Fact[] {
  const coverage = query(['corpus'], () =>
    project.kind === 'patent' ? call('documents.coverage', { filter: {} }) : null,
  );
  return () => FACTS.filter((fact) => coverage.value?.known[fact]);
}
