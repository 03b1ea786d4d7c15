import type { Notice, Outcome, SkippedFile, Tally } from '../../protocol/ledger.ts';
import type { DocumentRecord, Entry, Origin } from '../../protocol/records.ts';
import { IN_MEMORY } from '../../store/file.ts';
import {
  addDocument,
  type AddOutcome,
  REMOVED_EXPORTED,
  REMOVED_SHIFTED,
} from '../../store/importing/add-document.ts';
import { addNotice, describeSource, enterRecord, skipSource } from '../../store/importing/ledger.ts';
import { addLinks } from '../../store/importing/links.ts';
import { keepOriginal, type OriginalColumns, setOriginal } from '../../store/importing/originals.ts';
import type { PartyIds } from '../../store/importing/participants.ts';
import { saveLooseExtraction } from '../../store/importing/loose-files.ts';
import { outdatePreparation } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import { countRemoved } from '../../store/importing/removal.ts';
import { purgeIndex, updateIndex } from '../../store/search/indexing.ts';
import { type LedgerLine, sourceOfLine } from '../../store/importing/sources.ts';
import { hasShiftedSeries, markUnsettled } from '../../store/importing/shifted-series.ts';
import { findUnchanged } from '../../store/importing/stamps.ts';
import { dropCarriersOfRemoved, dropUnheldBytes } from '../../store/importing/unheld-bytes.ts';
import { attachLabels, attachSeries, type EntryOf, type Ledger } from './attaching.ts';
import { BegunSources } from './begun-sources.ts';
import { checkLabel } from './labels.ts';
import { isExportOfRemoved } from './removed-exports.ts';
import { createRemovalCheck } from './removed-mail.ts';
import { Rereading } from './rereading/rereading.ts';
import type { RereadingPlan } from './rereading/state.ts';
import { settleShiftedCopies } from './shifted-copies.ts';
import type { Setting } from '../../protocol/errors.ts';

const TALLIED_AS = {
  kept: 'kept',
  duplicate: 'duplicates',
  excluded: 'excluded',
  failed: 'failed',
} as const satisfies Record<Outcome, keyof Tally>;

/** Writes what the readers found into the store, and accounts for each record. Call it inside a transaction. */
export class Recorder {
  readonly tally: Tally = { found: 0, kept: 0, duplicates: 0, excluded: 0, failed: 0 };
  readonly skippedFiles: SkippedFile[] = [];
  readonly notices: Notice[] = [];
  /** How many of the excluded records are documents that the analyst removed. */
  removed = 0;
  readonly rereading?: Rereading;
  readonly #project: Project;
  readonly #sources: BegunSources;
  readonly #partyIds: PartyIds = new Map();
  /** By source, how many of its duplicates say something else than the document that was kept. */
  readonly #differing = new Map<string, number>();
  readonly #copiesRemoved: ReturnType<typeof createRemovalCheck>;
  readonly #hasRemovals: boolean;
  readonly #hasShiftedSeries: boolean;
  /** What this import counted as kept, and as duplicates (by document and date), in case that is revised. */
  readonly #kept = new Set<number | null>();
  readonly #duplicates = new Set<string>();
  /** These name documents that may come in a later file. */
  readonly #series: EntryOf<'series'>[] = [];
  readonly #labels: EntryOf<'labels'>[] = [];

  /** `inputs` are the absolute paths that the analyst named. */
  constructor(project: Project, inputs: string[], plan?: RereadingPlan) {
    this.#project = project;
    this.#copiesRemoved = createRemovalCheck(project);
    this.#hasRemovals = countRemoved(project) > 0;
    this.#hasShiftedSeries = hasShiftedSeries(project);
    this.rereading =
      plan &&
      new Rereading(project, plan, {
        screen: (record, origin) => this.#screen(record, origin),
        enter: (origin, record, recordOutcome, line) =>
          this.#enterDocument(origin, record, recordOutcome, line),
        revise: (document, outcome) => {
          if (!this.#kept.delete(document)) return;
          this.tally.kept--;
          this.tally[outcome]++;
        },
      });
    this.#sources = new BegunSources(project, inputs, this.rereading);
  }

  /** Whether the file is as it was when it was last read. Its records are then counted, as copies. */
  countIfUnchanged(path: string, stamp: string): boolean {
    const known = findUnchanged(this.#project, path, stamp);
    if (!known) return false;
    this.rereading?.unopened.add(known.source);
    this.tally.found += known.records;
    this.tally.duplicates += known.records;
    return true;
  }

  record(entries: Entry[]): void {
    outdatePreparation(this.#project);
    for (const entry of entries) {
      this.#record(entry);
      if (entry.type === 'document' && entry.extraction)
        saveLooseExtraction(this.#project, entry.document, entry.extraction);
    }
    this.#index();
  }

  /** Call after the last entry. Where bytes were deleted, the file is to be rewritten. */
  finish(): { hasDeletedBytes: boolean } {
    const ledger: Ledger = {
      sourceId: (path) => this.#sources.idOf(path),
      enter: (origin, outcome) => this.#enter(origin, outcome),
      notice: (source, message) => this.#notice(source, message),
    };
    const attach = (): void => {
      this.#settleShiftedCopies();
      attachSeries(this.#project, this.#series, ledger);
      attachLabels(this.#project, this.#labels, ledger);
    };
    if (this.rereading) this.rereading.finish(attach);
    else attach();
    for (const [source, count] of this.#differing) {
      this.#notice(
        source,
        `Records with the id of an earlier one but another text or value: ${count}. The earlier was kept, and the ledger names them. To take an edited file as it now is, have Skein reread it (“Read again” on the Ledger).`,
      );
    }
    this.#index();
    if (this.#hasRemovals) dropCarriersOfRemoved(this.#project);
    const hasDeletedBytes =
      (this.#hasRemovals || this.rereading?.isNeeded === true) && dropUnheldBytes(this.#project);
    if (hasDeletedBytes) purgeIndex(this.#project);
    return { hasDeletedBytes };
  }

  #record(entry: Entry): void {
    const source = this.#sources.idOf('origin' in entry ? entry.origin.source : entry.source);
    if (this.rereading?.take(source, entry)) return;
    switch (entry.type) {
      case 'document':
        this.#recordDocument(source, entry);
        break;
      case 'excluded':
        this.#enter(entry.origin, {
          outcome: 'excluded',
          reason: entry.reason,
          document: null,
          records: entry.records,
        });
        break;
      case 'failed':
        this.#enter(entry.origin, { outcome: 'failed', reason: entry.reason, document: null });
        break;
      case 'series':
        this.#series.push(entry);
        break;
      case 'labels':
        this.#labels.push(entry);
        break;
      case 'links':
        addLinks(this.#project, source, entry.links);
        break;
      case 'notice':
        this.#notice(entry.source, entry.message, entry.settings);
        break;
      case 'source':
        describeSource(this.#project, source, entry);
        break;
      case 'skipped':
        skipSource(this.#project, source, entry.reason);
        this.skippedFiles.push({ path: entry.source, reason: entry.reason, settings: entry.settings });
    }
  }

  #recordDocument(source: number, { origin, document: record }: EntryOf<'document'>): void {
    this.#enterDocument(
      origin,
      record,
      this.#screen(record, origin) ?? addDocument(this.#project, record, source, this.#partyIds),
    );
  }

  #screen(record: DocumentRecord, origin: Origin): AddOutcome | undefined {
    if (this.#copiesRemoved(record, origin)) return REMOVED_SHIFTED;
    return this.#hasRemovals && isExportOfRemoved(this.#project, record) ? REMOVED_EXPORTED : undefined;
  }

  #enterDocument(origin: Origin, record: DocumentRecord, recordOutcome: AddOutcome, line?: LedgerLine): void {
    const source = this.#sources.idOf(origin.source);
    const original = keepOriginal(this.#project, record, recordOutcome);
    if (!line) this.#enter(origin, recordOutcome, original);
    else {
      if (original) setOriginal(this.#project, line.id, original);
      this.#count(origin, recordOutcome);
    }
    if (this.#hasShiftedSeries && recordOutcome.document !== null)
      markUnsettled(this.#project, recordOutcome.document);
    const { label } = record;
    if (recordOutcome.outcome === 'duplicate' && recordOutcome.document !== null && label)
      checkLabel(this.#project, {
        source,
        position: origin.position,
        document: recordOutcome.document,
        label,
      });
  }

  #settleShiftedCopies(): void {
    const { rereading } = this;
    const { folded, parted } = settleShiftedCopies(
      this.#project,
      (record) => addDocument(this.#project, record),
      rereading?.isNeeded ? (successors) => rereading.merge(successors) : undefined,
    );
    const isUnopened = (line: number): boolean =>
      rereading?.unopened.has(sourceOfLine(this.#project, line) ?? 0) === true;
    const gained =
      parted.filter(
        ({ document, record, lines }) =>
          this.#duplicates.has(`${document} ${record.date}`) || lines.some(isUnopened),
      ).length - folded.filter((document) => this.#kept.has(document)).length;
    this.tally.kept += gained;
    this.tally.duplicates -= gained;
  }

  #index(): void {
    // A project in memory lives for one report, and is indexed only if it is searched.
    if (this.#project.path !== IN_MEMORY) updateIndex(this.#project);
  }

  #enter(origin: Origin, recordOutcome: AddOutcome, original?: OriginalColumns): void {
    enterRecord(this.#project, this.#sources.idOf(origin.source), origin, recordOutcome, original);
    this.#count(origin, recordOutcome);
  }

  #count(origin: Origin, recordOutcome: AddOutcome): void {
    if (recordOutcome.differs)
      this.#differing.set(origin.source, (this.#differing.get(origin.source) ?? 0) + 1);
    if (recordOutcome.outcome === 'kept') this.#kept.add(recordOutcome.document);
    else if (recordOutcome.date) this.#duplicates.add(`${recordOutcome.document} ${recordOutcome.date}`);
    if (recordOutcome.cause === 'removed') this.removed++;
    this.tally.found += recordOutcome.records ?? 1;
    this.tally[TALLIED_AS[recordOutcome.outcome]] += recordOutcome.records ?? 1;
  }

  #notice(source: string, message: string, settings?: Setting[]): void {
    addNotice(this.#project, this.#sources.idOf(source), message);
    this.notices.push({ source, message, settings });
  }
}
