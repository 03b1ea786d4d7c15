import type { PatentFacts } from '../../protocol/patent-facts.ts';
import type { PatentDetails } from '../../protocol/records.ts';
import type { Project } from '../project.ts';

const COLUMNS = {
  priorityDate: 'priority_date',
  filingDate: 'filing_date',
  jurisdiction: 'jurisdiction',
  kind: 'kind',
  status: 'status',
  familySize: 'family_size',
  citesCount: 'cites_count',
  citedByCount: 'cited_by_count',
  priorityNumbers: 'priority_numbers',
  applicationNumber: 'application_number',
  description: 'description',
} satisfies Record<keyof PatentFacts | 'description', string>;

const EMPTY: Record<string, string | undefined> = { priority_numbers: `'[]'`, description: `''` };

const FACTS = Object.entries(COLUMNS)
  .filter(([name]) => name !== 'description')
  .map(([name, column]) => `${column} AS ${name}`)
  .join(', ');

const INSERT = `INSERT INTO patent_details (document, ${Object.values(COLUMNS).join(', ')})
  VALUES (@document, ${Object.keys(COLUMNS)
    .map((name) => `@${name}`)
    .join(', ')})
  ON CONFLICT DO UPDATE SET ${Object.values(COLUMNS)
    .map(
      (column) => `${column} = iif(${column} IS ${EMPTY[column] ?? 'NULL'}, excluded.${column}, ${column})`,
    )
    .join(', ')}`;

type Row = Record<string, string | number | null>;

function rowOf(patent: PatentFacts & Pick<PatentDetails, 'description'>): Row {
  const given = {
    ...patent,
    priorityNumbers: JSON.stringify(patent.priorityNumbers ?? []),
    description: patent.description?.toWellFormed() ?? '',
  };
  const names = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
  return Object.fromEntries(names.map((name) => [name, given[name] ?? null]));
}

function factsOf({ priorityNumbers, ...row }: Row): PatentFacts {
  const numbers = JSON.parse(String(priorityNumbers)) as string[];
  return {
    ...Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)),
    ...(numbers.length > 0 && { priorityNumbers: numbers }),
  };
}

/** What is stored already stands, and the record supplies the rest. */
export function supplyPatentDetails(project: Project, document: number, patent: PatentDetails): void {
  project.run(INSERT, { document, ...rowOf(patent) });
}

function readRow(project: Project, document: number): Row | undefined {
  return project.row<Row>(`SELECT ${FACTS}, description FROM patent_details WHERE document = ?`, document);
}

export function hasPatentDetails(
  project: Project,
  document: number,
  patent: PatentDetails | undefined,
): boolean {
  const stored = readRow(project, document);
  if (!stored || !patent) return !stored && !patent;
  return Object.entries(rowOf(patent)).every(([name, value]) => stored[name] === value);
}

/** With what is stored, where the record does not say. */
export function withStoredDetails(project: Project, document: number, patent: PatentDetails): PatentDetails {
  const said = Object.entries(patent).filter(([name, value]: [string, unknown]) =>
    name === 'priorityNumbers' ? patent.priorityNumbers?.length : value !== undefined,
  );
  const stored = { ...readPatentFacts(project, document), description: readDescription(project, document) };
  return { ...patent, ...stored, ...Object.fromEntries(said) };
}

export function hasPatents(project: Project): boolean {
  return project.value('SELECT 1 FROM patent_details LIMIT 1') !== undefined;
}

export function hasDescriptions(project: Project): boolean {
  return (
    project.value(`SELECT 1 FROM patent_details WHERE octet_length(description) > 0 LIMIT 1`) !== undefined
  );
}

export function deletePatentDetails(project: Project, document: number): void {
  project.run('DELETE FROM patent_details WHERE document = ?', document);
}

/** Undefined for a document that is no patent. */
export function readPatentFacts(project: Project, document: number): PatentFacts | undefined {
  const row = project.row<Row>(`SELECT ${FACTS} FROM patent_details WHERE document = ?`, document);
  return row && factsOf(row);
}

/** A paragraph a line. Empty where the source has none. */
export function readDescription(project: Project, document: number): string {
  return project.value<string>('SELECT description FROM patent_details WHERE document = ?', document) ?? '';
}
