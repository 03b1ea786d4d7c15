import type { Command } from 'commander';
import { z } from 'zod';
import type { ProjectService } from '../../project/service.ts';
import type { Count, Facet } from '../../protocol/documents.ts';
import { unit } from '../../protocol/families.ts';
import type { Filter } from '../../protocol/filter.ts';
import { FACTS, isOneOf } from '../../protocol/patent-facts.ts';
import { FACT_OF_FIELD, inNaturalOrder } from '../../query/fact-fields.ts';
import { findValue } from '../../query/known-values.ts';
import { countIn } from '../../wording/families.ts';
import { formatCount } from '../../wording/format.ts';
import { describeCoverage } from '../../wording/patent-facts.ts';
import { withProject } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { formatTable, print } from '../output.ts';
import { readFilter, selectionFlags } from '../selecting.ts';

/** Named as the fields of a query are. */
const FACETS = new Map<string, Facet>([
  ...Object.entries(FACT_OF_FIELD),
  ...(['class', 'label', 'tag', 'custodian'] as const).map((facet) => [facet, facet] as const),
]);

const facetFlags = z.object({
  by: z
    .array(z.string())
    .optional()
    .meta({
      label: 'By',
      help: `Count by ${[...FACETS.keys()].join(', ')}, or any other column of a table.`,
    }),
  unit: unit
    .default('family')
    .meta({ label: 'Unit', help: 'Count each patent family once, or every publication.' }),
  top: z.int().positive().default(20).meta({
    label: 'Top',
    help: 'How many of the commonest values to list. Years and ranges are all listed.',
  }),
});

interface Counted {
  name: string;
  /** How many different values there are. */
  distinct: number;
  values: Count<string>[];
}

async function count(project: ProjectService, filter: Filter, name: string, top: number): Promise<Counted> {
  const facet = FACETS.get(name);
  const counts = await (facet
    ? project.call('documents.counts', { filter, facet })
    : project.call('documents.columnCounts', { filter, column: name }));
  const ordered = facet && isOneOf(FACTS, facet) ? inNaturalOrder(facet, counts) : undefined;
  return { name, distinct: counts.length, values: ordered ?? counts.slice(0, top) };
}

function describeCounts({ name, distinct, values }: Counted): string {
  if (distinct === 0) return `None of these documents has a value for ${name}.`;
  const table = formatTable(
    [name, 'Count'],
    values.map(({ value, count }) => [value, count]),
  );
  return distinct > values.length
    ? `${table}\nAnd ${formatCount(distinct - values.length, 'more value')}.`
    : table;
}

export function addFacets(program: Command): void {
  const command = program
    .command('facets')
    .description('Count documents by priority year, jurisdiction, status or any column of their table.')
    .argument('<project>');
  addFlags(addFlags(command, facetFlags), selectionFlags).action(async (path: string, flags: Flags) => {
    const { by, top, unit: asked } = readRequest(facetFlags, flags);
    const result = await withProject(path, async (project) => {
      const { hasFamilies } = await project.call('project.overview', {});
      const filter = {
        ...(await readFilter(project, flags)),
        unit: hasFamilies ? asked : ('publication' as const),
      };
      const columns = await project.call('documents.columns', {});
      const known = [...new Set([...FACETS.keys(), ...columns])];
      const names = by?.map((name) => findValue(name, known, 'facet')) ?? [...FACETS.keys()];
      const facets = await Promise.all(names.map((name) => count(project, filter, name, top)));
      return {
        unit: filter.unit,
        total: (await project.call('documents.find', { filter })).length,
        facets: facets.filter(({ distinct }) => by ?? distinct > 0),
        coverage: await project.call('documents.coverage', { filter }),
        columns,
      };
    });
    print(flags, result, ({ unit, total, facets, coverage, columns }) =>
      [
        ...facets.map(describeCounts),
        `Counted ${coverage.patents > 0 ? countIn(unit, total) : formatCount(total, 'document')}. ${describeCoverage(coverage)}`.trim(),
        !by &&
          columns.length > 0 &&
          `--by also takes the columns ${columns.map((name) => `“${name}”`).join(', ')}.`,
      ]
        .filter(Boolean)
        .join('\n\n'),
    );
  });
}
