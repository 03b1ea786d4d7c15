import type { ImportRequest } from '../../protocol/importing.ts';
import { parsePublication } from '../../query/publications.ts';
import type { DocumentRecord, Entry } from '../../protocol/records.ts';
import { classSymbols } from '../patents/classes.ts';
import { factDateColumns } from '../patents/fact-dates.ts';
import { PatentFilter } from '../patents/filter.ts';
import { countCitations } from '../patents/record.ts';
import { cellAt, columnKey, DOCUMENT_ROLES, listColumns, requireNamedColumns } from './columns.ts';
import { documentOf, type DocumentMapping, type RowShape } from './document-row.ts';
import { firstLine, type Row } from './grid.ts';
import { labelIn } from './labels.ts';
import { findMailColumns } from './mail-row.ts';
import { isMissing } from './numbers.ts';
import { mapDocumentColumns, namedCells, providerOf } from './providers.ts';
import { isRoundedId, rowFingerprinter, tableDigest } from './row-ids.ts';
import { failure, Flaws, isTotal, notice, originOf, type Table } from './table.ts';
import { dateColumn } from './values.ts';
import type { Problem } from '../../protocol/errors.ts';

/** As in A61B. Other schemes have codes such as A61 too. */
const SUBCLASS_LENGTH = 4;

function sampled(table: Table, column: number | undefined): string[] {
  return table.sample.map((row) => cellAt(row.cells, column)).filter(Boolean);
}

function hasPatentIds(table: Table, column: number | undefined): boolean {
  if (columnKey(cellAt(table.columns, column)).includes('patent')) return true;
  const ids = sampled(table, column).map(firstLine);
  return ids.filter((id) => (parsePublication(id)?.number.length ?? 0) >= 5).length > 0.8 * ids.length;
}

/** A column called `citations` or `references` often holds their number. */
function holdsCounts(table: Table, { id, cites }: DocumentMapping): boolean {
  const values = sampled(table, cites);
  const ids = new Set(sampled(table, id));
  return (
    values.length > 0 &&
    values.every((value) => /^\d{1,5}$/.test(value)) &&
    !values.every((value) => ids.has(value))
  );
}

/** Lens says under "Full Text" whether it has one. */
function holdsFullTextFlags(table: Table, column: number | undefined): boolean {
  const values = sampled(table, column).filter((value) => !isMissing(value));
  return (
    columnKey(cellAt(table.columns, column)) === 'fulltext' &&
    values.length > 0 &&
    values.every((value) => /^(?:yes|no|true|false|[yn01])$/i.test(value))
  );
}

/** Among distinct words, such as the codes of countries, `NA` is an id. Anywhere else it is a gap. */
function hasWordsAsIds(table: Table, column: number | undefined): boolean {
  const ids = sampled(table, column);
  return ids.length > 1 && new Set(ids).size === ids.length && !ids.some((id) => /\d/.test(id));
}

export function documentShape(table: Table, request: ImportRequest): RowShape {
  const { claims, description, cpc, ipc, family, ...general } = mapDocumentColumns(table.columns, request);
  const provider = providerOf(table.columns);
  const hasClasses = [cpc, ipc]
    .flatMap((column) => sampled(table, column).flatMap(classSymbols))
    .some((symbol) => symbol.length >= SUBCLASS_LENGTH);
  const mail = findMailColumns(table, request);
  const isPatent =
    !mail &&
    (provider?.holdsPatents === true ||
      sampled(table, claims).length > 0 ||
      hasClasses ||
      hasPatentIds(table, general.id));
  const found = Object.entries(isPatent ? { ...general, claims, description, cpc, ipc, family } : general);
  const mapping: DocumentMapping = Object.fromEntries(found.filter(([, column]) => column !== undefined));
  if (!request.citesColumn && table.format !== 'AMiner text' && holdsCounts(table, mapping))
    delete mapping.cites;
  if (!request.textColumn && holdsFullTextFlags(table, mapping.text)) delete mapping.text;
  return { columns: table.columns, mapping, isPatent, mail, betweenAuthors: provider?.betweenAuthors };
}

/** Two stray quotes make a valid cell of the rows between them, whose lines then start like `12,Kiln`. */
function mayHoldRows(row: Row, width: number): boolean {
  const isRowLike = (line: string): boolean =>
    /^[^\s,;]+[,;\t]\S/.test(line) && line.split(/[,;\t]/).length >= width;
  return row.cells.some((cell) => cell.includes('\n') && isRowLike(cell.split('\n', 2)[1]));
}

/** The caption stands in the id's column or the first, which may be that of the titles. */
function holdsTotals(
  { cells }: Row,
  id: string,
  { title, text }: DocumentRecord,
  { mapping }: RowShape,
): boolean {
  if (text || !isTotal(id || cellAt(cells, 0))) return false;
  return !title || (mapping.title === 0 && mapping.id !== undefined && !id);
}

function noteFlaws(flaws: Flaws, table: Table, row: Row, id: string): void {
  if (isRoundedId(id))
    flaws.add(row, 'Long ids that a spreadsheet has rounded were replaced, so no link can name these rows');
  if (!id)
    flaws.add(row, 'Rows without an id were given one, so no link can name them', [{ name: 'idColumn' }]);
  if (!table.typed && row.cells.length < table.columns.length) {
    flaws.add(row, 'Rows with fewer cells than the header were read as if the last ones were empty');
  }
  if (!table.typed && mayHoldRows(row, table.columns.length)) {
    flaws.add(row, 'A cell seems to hold the rows below it; look for a stray quotation mark');
  }
  if (row.cells.some((cell) => cell.includes('\uFFFD')))
    flaws.add(row, 'Some characters had been lost before the file was saved, and show as \uFFFD');
}

/** Lists in a patent export, whose cells are as long as prose. */
const PATENT_LIST = /\b(?:numbers|owners|classifications|citations)\b/i;

/** The columns that hold prose, but have no role. */
export function unusedProse(table: Table, { mapping, mail, isPatent }: RowShape): string[] {
  const taken = Object.values({ ...mapping, ...mail });
  const isProse = (cell: string): boolean => cell.split(' ', 8).length === 8;
  return table.columns.filter(
    (name, index) =>
      !taken.includes(index) && !(isPatent && PATENT_LIST.test(name)) && sampled(table, index).some(isProse),
  );
}

export function missingText(unused: string[]): Problem {
  if (unused.length === 0) return { message: 'There is no column of text or abstracts.' };
  return {
    message: `There is no column of text or abstracts; if it is one of ${listColumns(unused)}, choose it as the text column.`,
    settings: [{ name: 'textColumn' }],
  };
}

export async function* readDocuments(table: Table, request: ImportRequest): AsyncGenerator<Entry, void> {
  requireNamedColumns(table.columns, DOCUMENT_ROLES, request);
  const filter = new PatentFilter(request);
  const flaws = new Flaws(table);
  const shape = documentShape(table, request);
  let datesOf = dateColumn(table, shape.mapping.date, request);
  let factDatesOf = factDateColumns(table, shape, request);
  let width = table.columns.length;
  let digest: string | undefined;
  const fingerprintOf = rowFingerprinter();
  const provider = providerOf(table.columns);
  let cellsByName = namedCells(table.columns);
  const idsAreWords = hasWordsAsIds(table, shape.mapping.id);
  // The abstracts of one meeting may share a DOI. Cells are copied, since a slice keeps its whole block alive.
  const accessionOfId = new Map<string, string>();

  for await (const batch of table.rows()) {
    if (table.columns.length > width) {
      // JSON records may bring a key for the first time far down the file.
      width = table.columns.length;
      cellsByName = namedCells(table.columns);
      shape.mapping = { ...documentShape(table, request).mapping, ...shape.mapping };
      datesOf = dateColumn(table, shape.mapping.date, request);
      factDatesOf = factDateColumns(table, shape, request);
    }
    const dates = await datesOf(batch);
    const factDates = await factDatesOf(batch, flaws);
    for (const [index, row] of batch.entries()) {
      if (row.problem) {
        yield failure(table, row, row.problem);
        continue;
      }
      const idCell = cellAt(row.cells, shape.mapping.id);
      const cell = cellsByName(row.cells);
      const accession = provider?.accession ? cell(...provider.accession) : '';
      const isGap =
        (isMissing(idCell) && !idsAreWords) ||
        (accession !== '' && (accessionOfId.get(idCell) ?? accession) !== accession);
      const ownId = isGap ? '' : shape.isPatent ? firstLine(idCell) : idCell;
      if (ownId && accession && !request.idColumn)
        accessionOfId.set(...structuredClone<[string, string]>([ownId, accession]));
      const hasId = ownId !== '' && !isRoundedId(ownId);
      const id = hasId ? ownId : `${(digest ??= await tableDigest(table))}-${row.number}`;
      const document = documentOf(id, dates[index] ?? null, row.cells, shape, factDates[index]);
      if (holdsTotals(row, ownId, document, shape)) {
        yield { type: 'excluded', origin: originOf(table, row), reason: 'The row holds totals.' };
        continue;
      }
      if (!ownId && shape.mapping.id !== undefined && row.cells.every(isMissing)) {
        yield { type: 'excluded', origin: originOf(table, row), reason: 'The row holds no values.' };
        continue;
      }
      if (accession) {
        document.otherIds = [accession];
        document.fingerprints.push(`accession:${accession}`);
      } else if (shape.isPatent && hasId && ownId !== idCell)
        document.otherIds = idCell.split(/\s*\n\s*/).slice(1);
      provider?.complete?.(document, cell, request);
      countCitations(document);
      noteFlaws(flaws, table, row, ownId || accession);
      document.label = labelIn(row, shape.mapping.label, flaws) || undefined;
      if (document.date === null && !isMissing(cellAt(row.cells, shape.mapping.date))) {
        flaws.add(row, 'Dates that cannot be read stay unknown');
      }
      if (!hasId) document.fingerprints.push(fingerprintOf(document));
      yield filter.entryFor(originOf(table, row), document);
    }
  }
  yield* flaws.notices();
  if (filter.isSet && !shape.isPatent)
    yield notice(table, 'The table does not hold patents, so the chosen classes and years were not applied.');
  if (shape.mapping.text === undefined) {
    const { message, settings } = missingText(unusedProse(table, shape));
    yield notice(table, message, settings);
  }
}
