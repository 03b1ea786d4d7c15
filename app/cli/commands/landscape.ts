import type { Command } from 'commander';
import { z } from 'zod';
import { SkeinError } from '../../protocol/errors.ts';
import { unit } from '../../protocol/families.ts';
import {
  CITATION_DIRECTIONS,
  type CitationNode,
  type CitationTree,
  type Landscape,
  LANDSCAPE_CHARTS,
  type LandscapeChart,
  landscapeChart,
  landscapeRequest,
  type Matrix,
} from '../../protocol/landscape.ts';
import { countIn } from '../../wording/families.ts';
import { conditionsOf } from '../../requests/filter.ts';
import {
  describeTotal,
  DIRECTION_TITLES,
  formatChange,
  formatRatio,
  formatYears,
  NOTHING_TO_SHOW,
  topicNoun,
} from '../../wording/landscape.ts';
import { withProject } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { formatTable, print } from '../output.ts';
import { readFilter, selectionFlags } from '../selecting.ts';

const COLUMNS_IN_A_LINE = 3;

const landscapeFlags = landscapeRequest.extend({
  unit: unit
    .default('family')
    .meta({ label: 'Unit', help: 'Count each patent family once, or every publication.' }),
  tree: z.string().optional().meta({
    label: 'Tree',
    help: 'Show the citation tree of the patent with this id, both ways, in place of the charts.',
  }),
  depth: z.int().positive().default(2).meta({ label: 'Depth', help: 'How many generations the tree shows.' }),
});

const table = (heading: string[], rows: (string | number)[][]): string =>
  rows.length === 0 ? '' : formatTable(heading, rows);

/** A terminal is too narrow for every column, so each row names its fullest. */
function describeMatrix(down: string, across: string, { rows, columns, cells }: Matrix): string {
  const names = new Map(columns.map(({ id, name }) => [id, name]));
  const fullest = (id: string): string =>
    cells
      .filter(({ row }) => row === id)
      .slice(0, COLUMNS_IN_A_LINE)
      .map(({ column, count }) => `${names.get(column)} (${count})`)
      .join('; ');
  return table(
    [down, 'Count', across],
    rows.map(({ id, name, count }) => [name, count, fullest(id)]),
  );
}

const CHARTS: Record<LandscapeChart, (landscape: Landscape) => string[]> = {
  filings: ({ filings }) => [
    table(
      ['Year', 'Count', ''],
      filings.years
        .filter(({ count, incomplete }) => count > 0 || incomplete)
        .map(({ year, count, incomplete }) => [year, count, incomplete ? 'incomplete' : '']),
    ),
  ],
  jurisdictions: ({ jurisdictions }) => [
    table(
      ['Office', 'Count'],
      jurisdictions.map(({ name, count }) => [name, count]),
    ),
  ],
  owners: ({ owners }) => [describeMatrix('Owner', 'Most in', owners)],
  growth: ({ growth, topicsFrom }) =>
    growth
      ? (['topics', 'owners'] as const).map((by) =>
          table(
            [
              by === 'owners' ? 'Owner' : topicNoun({ topicsFrom }),
              formatYears(growth.earlier),
              formatYears(growth.recent),
              'Change',
            ],
            growth[by].map((row) => [row.name, row.earlier, row.recent, formatChange(row)]),
          ),
        )
      : [],
  newcomers: ({ newcomers }) => [
    table(
      ['Owner', 'First year', 'Count'],
      newcomers.map(({ name, firstYear, count }) => [name, firstYear, count]),
    ),
  ],
  citations: (landscape) => [
    describeMatrix('Owner', 'Cites most', landscape.citations.owners),
    describeMatrix(topicNoun(landscape), 'Cites most', landscape.citations.topics),
  ],
  'key-patents': ({ keyPatents }) => [
    table(
      ['Id', 'Year', 'Citations', 'For its age', 'Title'],
      keyPatents.map(({ id, year, citations, ratio, title }) => [
        id,
        year,
        citations,
        formatRatio(ratio),
        title,
      ]),
    ),
  ],
};

function describeLandscape(landscape: Landscape): string {
  const charts = landscapeChart.options.map((chart) => {
    const { counts, lacks } = landscape.notes[chart];
    const tables = CHARTS[chart](landscape).filter(Boolean).join('\n\n');
    return [LANDSCAPE_CHARTS[chart], counts, ...lacks, tables || NOTHING_TO_SHOW].join('\n');
  });
  return [describeTotal(landscape), ...charts].join('\n\n');
}

function describeTree(tree: CitationTree): string {
  const lines = (nodes: CitationNode[], indent: string): string[] =>
    nodes.flatMap(({ id, date, title, count, children }) => [
      indent + [id, date, title, count > children.length && `(+${count})`].filter(Boolean).join('  '),
      ...lines(children, `${indent}  `),
    ]);
  return CITATION_DIRECTIONS.map((direction) => {
    const { nodes, generations } = tree[direction];
    const heading = `${DIRECTION_TITLES[direction]} ${countIn(tree.unit, nodes.length)} of this project, and ${generations} in all generations`;
    return [heading, ...lines(nodes, '  ')].join('\n');
  }).join('\n\n');
}

export function addLandscape(program: Command): void {
  const command = program
    .command('landscape')
    .description('Count patents by year, office, owner and topic, and list newcomers and key patents.')
    .argument('<project>');
  addFlags(addFlags(command, landscapeFlags), selectionFlags).action(async (path: string, flags: Flags) => {
    const { tree, depth, unit: counted, ...request } = readRequest(landscapeFlags, flags);
    const result = await withProject(path, async (project): Promise<Landscape | CitationTree> => {
      const filter = { ...(await readFilter(project, flags)), unit: counted };
      if (tree === undefined) return project.call('landscape.get', { ...request, filter });
      if (conditionsOf(filter).length > 0)
        throw new SkeinError('usage', 'A citation tree runs through the whole project, and takes no filter.');
      const [document] = await project.call('documents.withIds', { ids: [tree] });
      return project.call('citations.tree', { document, filter, depth });
    });
    print(flags, result, (found) => ('filings' in found ? describeLandscape(found) : describeTree(found)));
  });
}
