import { utcMonth } from 'd3-time';
import { withoutStrayMonths } from '../../../drawing/stray-months.ts';
import type { Cleared } from '../../../export/gate.ts';
import type { Table } from '../../../export/tables/table.ts';
import type { CustodianVolume } from '../../../protocol/ties.ts';
import { countByMonth } from '../../search/counts.ts';
import { countTies } from '../../ties/count-ties.ts';
import { custodianVolumes } from '../../ties/custodians.ts';
import { listDomains } from '../../ties/domains.ts';
import type { Exporting } from '../scope.ts';

const timeOf = (date: number | null): string | null => (date === null ? null : new Date(date).toISOString());

export function ties({ project, filter, gate }: Exporting): Cleared<Table> {
  const personOf = new Map<string, number>();
  const counted = countTies(project, filter, ({ written, person }) => {
    personOf.set(written, person);
    return written;
  });
  const shown = (address: string): Cleared => gate.address(personOf.get(address) ?? 0, address);
  const rows = counted.ties.map(({ from, to, ...counts }) =>
    gate.counts(counts, { from: shown(from), to: shown(to) }),
  );
  return gate.table('ties', rows, {
    from: ({ from }) => from,
    to: ({ to }) => to,
    messages: ({ messages }) => messages,
    first: ({ first }) => timeOf(first),
    last: ({ last }) => timeOf(last),
  });
}

export function domains({ project, filter, gate }: Exporting): Cleared<Table> {
  const rows = listDomains(project, filter).map(({ domain, people, sent, received, inside }) =>
    gate.counts(
      { people, sent, received, inside: inside !== null },
      { domain: gate.numbered('Domain', domain) },
    ),
  );
  return gate.table('domains', rows, {
    domain: ({ domain }) => domain,
    people: ({ people }) => people,
    sent: ({ sent }) => sent,
    received: ({ received }) => received,
    inside: ({ inside }) => inside,
  });
}

const totalOf = ({ months }: CustodianVolume): number => months.reduce((sum, { count }) => sum + count, 0);

/** Every custodian has a row for every month of the collection, so that a gap is a 0 and not an absent row. */
export function custodians({ project, filter, gate }: Exporting): Cleared<Table> {
  const usual = withoutStrayMonths(countByMonth(project, filter).months);
  const span = utcMonth
    .range(new Date(usual.at(0)?.value ?? NaN), new Date((usual.at(-1)?.value ?? NaN) + 1))
    .map(Number);
  // Alphabetical order would give pseudonyms away.
  const volumes = custodianVolumes(project, filter).sort((a, b) => totalOf(b) - totalOf(a));
  const rows = volumes.flatMap(({ custodian, months, undated }) => {
    const counts = new Map([
      ...span.map((month) => [month, 0] as const),
      ...months.map(({ value, count }) => [value, count] as const),
    ]);
    const dated = [...counts].sort(([a], [b]) => a - b);
    const names = { custodian: gate.numbered('Custodian', custodian) };
    return [...dated, ...(undated > 0 ? [[null, undated] as const] : [])].map(([month, messages]) =>
      gate.counts({ month, messages }, names),
    );
  });
  return gate.table('custodians', rows, {
    custodian: ({ custodian }) => custodian,
    month: ({ month }) => timeOf(month)?.replace(/-\d\dT.*/, '') ?? null,
    messages: ({ messages }) => messages,
  });
}
