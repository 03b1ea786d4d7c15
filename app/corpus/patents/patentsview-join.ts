import { SkeinError } from '../../protocol/errors.ts';
import type { ImportRequest } from '../../protocol/importing.ts';
import { MAX_JOINED_PATENTS } from '../../protocol/limits.ts';
import { classSymbol } from '../../protocol/patent-class.ts';
import { earliest, filingNumber, plainDay } from '../../query/patent-facts.ts';
import { publicationFingerprint } from '../../query/publications.ts';
import type { DocumentRecord, Entry, Origin } from '../../protocol/records.ts';
import { cellAt } from '../tables/columns.ts';
import { documentOf, partiesNamed } from '../tables/document-row.ts';
import { documentShape } from '../tables/documents.ts';
import { isMissing } from '../tables/numbers.ts';
import { failure, isTotal, notice, originOf } from '../tables/table.ts';
import { dateColumn } from '../tables/values.ts';
import { factDateColumns } from './fact-dates.ts';
import { OUTSIDE_CLASSES, PatentFilter } from './filter.ts';
import type { Part, PatentsViewTable } from './patentsview-tables.ts';

/** The whole office has millions of patents; beyond this many, those that the filter drops are only counted. */
const LISTED_EXCLUSIONS = 100_000;

interface Joined {
  origin: Origin;
  document: DocumentRecord;
  /** As bytes, which lie outside the heap: the claims of 300,000 patents would fill it. */
  claims: { sequence: number; text: Buffer }[];
  classes: { sequence: number; symbol: string }[];
  /** The summary comes before the detailed description, which is longer. */
  descriptions: Buffer[];
}

type Cell = (role: keyof PatentsViewTable['mapping']) => string;

const personName = (cell: Cell): string => `${cell('firstName')} ${cell('lastName')}`.trim();

/** A cited application may be written `2005/20050058573` or `2005/0058573`. */
const withoutYear = (cited: string): string => cited.replace(/^(\d{4})\/(?:\1)?(\d{7})$/, '$1$2');

/** pandas writes a column of numbers that has gaps as `9000001.0`. */
const joinKey = (id: string): string => (id.endsWith('.0') ? id.slice(0, -2) : id);

const ADD: Record<Exclude<Part, 'patents' | 'crosswalk'>, (patent: Joined, cell: Cell) => unknown> = {
  abstracts: ({ document }, cell) => (document.text = cell('abstract')),
  claims: ({ claims }, cell) =>
    claims.push({ sequence: Number(cell('sequence')), text: Buffer.from(cell('claim')) }),
  citations: ({ document }, cell) => cell('cited') && document.cites.push(withoutYear(cell('cited'))),
  classes: ({ classes }, cell) =>
    classes.push({ sequence: Number(cell('sequence')), symbol: classSymbol(cell('symbol')) }),
  assignees: ({ document }, cell) =>
    document.parties.push(...partiesNamed('applicant', [cell('organization') || personName(cell)])),
  inventors: ({ document }, cell) => document.parties.push(...partiesNamed('inventor', [personName(cell)])),
  applications: ({ document: { patent } }, cell) =>
    patent &&
    Object.assign(patent, {
      filingDate: plainDay(cell('filed')),
      applicationNumber: filingNumber(cell('application') || cell('number')) || undefined,
    }),
  priorities({ document: { patent } }, cell) {
    if (!patent) return;
    const number = filingNumber(cell('country') + cell('number'));
    patent.priorityDate = earliest([patent.priorityDate, plainDay(cell('filed'))]);
    if (number) patent.priorityNumbers = [...new Set([...(patent.priorityNumbers ?? []), number])];
  },
  descriptions: ({ descriptions }, cell) => descriptions.push(Buffer.from(cell('description'))),
};

function completed({ document, claims, classes, descriptions }: Joined): DocumentRecord {
  const inSequence = <Item extends { sequence: number }>(items: Item[]): Item[] =>
    items.sort((a, b) => a.sequence - b.sequence);
  const own = document.patent ?? { claims: '', classes: [] };
  const cites = [...new Set(document.cites)];
  return {
    ...document,
    fingerprints: [...document.fingerprints, publicationFingerprint(`US${joinKey(document.id)}`)],
    cites,
    patent: {
      ...own,
      jurisdiction: own.jurisdiction ?? 'US',
      applicationNumber: own.applicationNumber?.replace(/^(?=\d)/, 'US'),
      citesCount: own.citesCount ?? (cites.length || undefined),
      description: descriptions.sort((a, b) => a.length - b.length).join('\n') || own.description,
      claims:
        inSequence(claims)
          .map(({ text }) => text.toString())
          .join('\n') || own.claims,
      classes: [...new Set([...own.classes, ...inSequence(classes).map(({ symbol }) => symbol)])].filter(
        Boolean,
      ),
    },
  };
}

/**
 * Joins tables that cover the whole office, one pass over each. Only the patents that pass the filter are
 * held. Their cells are copied, since a slice would keep the whole block of text around it alive.
 */
export class PatentJoin {
  readonly #request: ImportRequest;
  readonly #filter: PatentFilter;
  readonly #patents = new Map<string, Joined>();
  #inClasses: Set<string> | undefined;

  constructor(request: ImportRequest) {
    this.#request = request;
    this.#filter = new PatentFilter(request);
  }

  /** Notes which patents are in the chosen classes. Comes before `addPatents`. */
  async selectClasses({ table, mapping }: PatentsViewTable): Promise<void> {
    const selected = (this.#inClasses ??= new Set());
    for await (const batch of table.rows()) {
      for (const { cells, problem } of batch) {
        if (problem || !this.#filter.wantsClass(classSymbol(cellAt(cells, mapping.symbol)))) continue;
        selected.add(structuredClone(joinKey(cellAt(cells, mapping.patent))));
      }
    }
  }

  async *addPatents({ table, mapping }: PatentsViewTable): AsyncGenerator<Entry> {
    const shape = { ...documentShape(table, this.#request), isPatent: true };
    shape.mapping.id = mapping.patent;
    const datesOf = dateColumn(table, shape.mapping.date, this.#request);
    const factDatesOf = factDateColumns(table, shape, this.#request);
    let exclusions = 0;
    for await (const batch of table.rows()) {
      const dates = await datesOf(batch);
      const factDates = await factDatesOf(batch);
      for (const [index, row] of batch.entries()) {
        const [id, date] = [cellAt(row.cells, mapping.patent), dates[index] ?? null];
        const reason =
          this.#inClasses?.has(joinKey(id)) === false
            ? OUTSIDE_CLASSES
            : this.#filter.reasonAgainstDate(date);
        if (row.problem || !id) yield failure(table, row, row.problem ?? 'The row has no patent number.');
        else if (isTotal(id))
          yield { type: 'excluded', origin: originOf(table, row), reason: 'The row holds totals.' };
        else if (!reason && /^(?:1(?:\.0)?|true|yes)$/i.test(cellAt(row.cells, mapping.withdrawn)))
          yield { type: 'excluded', origin: originOf(table, row), reason: 'The patent was withdrawn.' };
        else if (!reason) {
          const [ownId, ...cells] = structuredClone([id, ...row.cells]);
          this.#hold({
            origin: originOf(table, row),
            document: documentOf(ownId, date, cells, shape, factDates[index]),
            descriptions: [],
            claims: [],
            classes: [],
          });
        } else if (++exclusions <= LISTED_EXCLUSIONS)
          yield { type: 'excluded', origin: originOf(table, row), reason };
      }
    }
    if (exclusions > LISTED_EXCLUSIONS) {
      yield {
        type: 'excluded',
        origin: { source: table.source.path, position: 'later lines' },
        reason: 'Outside the filter, and too many to list one by one.',
        records: exclusions - LISTED_EXCLUSIONS,
      };
    }
  }

  /** A patent that is listed twice is joined once, and its repeats follow it out as duplicates. */
  #hold(patent: Joined): void {
    const id = joinKey(patent.document.id);
    this.#patents.set(this.#patents.has(id) ? `${id}\0${this.#patents.size}` : id, patent);
    if (this.#patents.size <= MAX_JOINED_PATENTS) return;
    this.#patents.clear();
    throw new SkeinError(
      'limit',
      `More than ${MAX_JOINED_PATENTS} patents were chosen; narrow them by class or by year.`,
      { settings: [{ name: 'cpc' }, { name: 'fromYear' }, { name: 'toYear' }] },
    );
  }

  async *addDetails({ table, part, mapping }: PatentsViewTable): AsyncGenerator<Entry> {
    if (part === 'patents' || this.#patents.size === 0) return;
    let joined = 0;
    for await (const batch of table.rows()) {
      for (const row of batch) {
        const patent = this.#patents.get(joinKey(cellAt(row.cells, mapping.patent)));
        if (row.problem) yield failure(table, row, row.problem);
        else if (part === 'crosswalk')
          joined += this.#addCrosswalk((role) => cellAt(row.cells, mapping[role]));
        else if (patent) {
          ADD[part](patent, (role) => structuredClone(cellAt(row.cells, mapping[role])));
          joined++;
        }
      }
    }
    if (joined === 0)
      yield notice(table, `No row of this table of ${part} belongs to a patent that was imported.`);
  }

  /**
   * An application and its grant are one family, and where only one was imported, it takes the citations of the other.
   * Gives the number of imported patents that the row names.
   */
  #addCrosswalk(cell: Cell): number {
    const ids = [cell('patent'), cell('grant')].filter((id) => !isMissing(id)).map(joinKey);
    const held = ids.flatMap((id) => this.#patents.get(id) ?? []);
    const application = joinKey(cell('application')).replace(/\D/g, '');
    for (const { document } of held) {
      const others = structuredClone(ids.filter((id) => id !== joinKey(document.id)));
      document.otherIds = [...(document.otherIds ?? []), ...others];
      if (!document.patent || !application) continue;
      document.patent.family ??= structuredClone(`US${application}`);
      document.patent.applicationNumber ??= structuredClone(application);
    }
    return held.length;
  }

  *documents(): Generator<Entry> {
    for (const [key, patent] of this.#patents) {
      this.#patents.delete(key);
      yield this.#filter.entryFor(patent.origin, completed(patent));
    }
  }
}
