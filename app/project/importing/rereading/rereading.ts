// A file that the project has read before. Records that read as they did are confirmed at once. The others wait
// until the file's hash is known, and then correct their documents in the import's last transaction.

import type { DocumentRecord, Entry, Origin } from '../../../protocol/records.ts';
import type { Losses } from '../../../protocol/sources.ts';
import { hasOwnWork, releaseKeys, restoreKeys } from '../../../store/importing/corrections.ts';
import { addDocument, findDocument } from '../../../store/importing/add-document.ts';
import { describeSource } from '../../../store/importing/ledger.ts';
import { dropLinksOfUnknownOrigin, retireLinks } from '../../../store/importing/links.ts';
import { keyOfDocument } from '../../../store/documents/documents.ts';
import { storeAhead } from '../../../store/importing/originals.ts';
import type { Project } from '../../../store/project.ts';
import * as removal from '../../../store/importing/source-removal.ts';
import * as sources from '../../../store/importing/sources.ts';
import type { StoredSource } from '../../../store/importing/sources.ts';
import { forgetShiftedSeries } from '../../../store/importing/shifted-series.ts';
import { forgetStamps } from '../../../store/importing/stamps.ts';
import { EarlierReading } from './earlier-reading.ts';
import { lastImportOf, hasSettings } from '../mappings.ts';
import { settleRecord } from './correcting.ts';
import { findLines, findRekeyed, readsAsBefore } from './matching.ts';
import { dropDocuments, dropOrphans, mergeDocuments, retireLines } from './retiring.ts';
import {
  type Accounts,
  claimLine,
  createState,
  isRenewed,
  type RereadingPlan,
  type RereadingState,
  type Waiting,
} from './state.ts';

export class Rereading {
  /** The sources that were not opened, since they are as they were. */
  readonly unopened = new Set<number>();
  readonly #state: RereadingState;

  constructor(project: Project, plan: RereadingPlan, accounts: Accounts) {
    this.#state = createState(project, plan, accounts);
  }

  get corrected(): ReadonlySet<number> {
    return this.#state.corrected.difference(this.#state.completed);
  }

  get losses(): Losses {
    return this.#state.losses;
  }

  /** Some file of the import has been read before. */
  get isNeeded(): boolean {
    return this.#state.readings.size + this.unopened.size > 0;
  }

  begin(source: StoredSource, input: string): void {
    const { request, imports, replace } = this.#state.plan;
    const versions = replace ? sources.listEarlierVersions(this.#state.project, source.id) : [];
    const lines = [...versions, source.id].flatMap((id) => sources.readLines(this.#state.project, id));
    const last = [request, ...imports].some(hasSettings) ? lastImportOf(imports, source.path) : undefined;
    const reading = new EarlierReading(source, lines, request, last);
    this.#state.readings.set(source.id, reading);
    if (input !== source.input) this.#state.regrouped.add(reading);
  }

  /** Whether the entry has been dealt with. */
  take(source: number, entry: Entry): boolean {
    const reading = this.#state.readings.get(source);
    if (!reading) return false;
    if (entry.type === 'document') return this.#takeRecord(reading, entry.origin, entry.document);
    if (entry.type === 'failed') reading.noteFailure(entry.origin.position);
    if (entry.type === 'skipped') {
      reading.isSkipped = true;
      // A file that is read when it is named may be passed over in a folder.
      if (reading.isRemapped || this.#state.regrouped.has(reading)) reading.isPartial = true;
    }
    // Until its records are corrected, the ledger keeps the hash that they were read from.
    if (entry.type === 'source') reading.file = entry;
    return entry.type === 'source';
  }

  /** Call after the last entry, outside a transaction. */
  async compareFiles(): Promise<void> {
    if (this.#state.readings.size === 0) return;
    const { request, replace } = this.#state.plan;
    const isFiltered = request.cpc.length > 0 || (request.fromYear ?? request.toYear) !== undefined;
    const isRead = (path: string): boolean =>
      this.#state.readings.has(sources.findSource(this.#state.project, path)?.id ?? 0);
    const lacksTables = !sources.listPathsOfFormat(this.#state.project, 'PatentsView').every(isRead);
    for (const reading of this.#state.readings.values()) {
      await reading.compare();
      const { file, source } = reading;
      const isOneSheet = !replace && reading.sheet !== undefined && file?.format === 'Excel workbook';
      if (!(file ?? reading.isUnchanged) || isFiltered || isOneSheet) reading.isPartial = true;
      // A patent is joined from several tables, and some of them say less than all.
      if (lacksTables && source.format.startsWith('PatentsView'))
        reading.isJoinedInPart = reading.isPartial = true;
    }
  }

  /** Corrects the documents. `attach` adds the series and labels of the import, which name them by their new ids. */
  finish(attach: () => void): void {
    if (!this.isNeeded) {
      attach();
      return;
    }
    const { project } = this.#state;
    findLines(this.#state);
    const rekeyed = findRekeyed(this.#state);
    releaseKeys(project, rekeyed);
    const released = new Set(rekeyed);
    // Copies come last, since they must meet their documents as corrected.
    const isFirst = ({ line, isRemoved }: Waiting): boolean => line !== undefined || isRemoved === true;
    const first = this.#state.waiting.map((waiting) =>
      isFirst(waiting) ? settleRecord(this.#state, waiting, released) : undefined,
    );
    const results = this.#state.waiting.map(
      (waiting, at) => first[at] ?? settleRecord(this.#state, waiting, released),
    );
    restoreKeys(
      project,
      rekeyed.filter(
        (document) => !this.#state.corrected.has(document) && !this.#state.successors.has(document),
      ),
    );
    const orphans = retireLines(this.#state, results);
    sources.placeLines(project, this.#state.places);
    this.#state.waiting.forEach(({ origin, record }, at) =>
      this.#state.accounts.enter(origin, record, results[at], results[at].line),
    );
    removal.warnOfOtherTexts(project, rekeyed);

    const renewed = [...this.#state.readings.values()].filter((reading) => isRenewed(this.#state, reading));
    const ids = renewed.flatMap(({ source }) => [source.id, ...this.#replacedVersions(source)]);
    const nodes = sources.withdrawSeries(project, ids);
    sources.withdrawLabels(
      project,
      renewed
        .filter(({ isRemapped }) => isRemapped || this.#state.plan.replace)
        .map(({ source }) => source.id),
    );
    dropOrphans(this.#state, orphans);
    this.#forgetShortcuts(orphans);
    attach();
    dropDocuments(
      this.#state,
      removal.findUnheld(project, nodes).filter((node) => !hasOwnWork(project, node)),
    );
    const retired = retireLinks(project, ids);
    sources.markTraced(project, ids);
    dropLinksOfUnknownOrigin(project);
    for (const { source, file, isUnchanged, isPartial } of this.#state.readings.values())
      if (file)
        describeSource(project, source.id, isUnchanged && !isPartial ? file : { ...file, stamp: undefined });
    sources.dropEmptyVersions(project);
    if (this.#state.corrected.size + this.#state.losses.documents > 0)
      removal.dropDanglingReferences(project);
    if (this.#state.corrected.size + this.#state.losses.documents + retired > 0)
      removal.tieRunsToProject(project);
  }

  /** For earlier documents that turn out to be copies. Call it within `attach`. */
  merge(successors: Map<number, number>): void {
    mergeDocuments(this.#state, successors);
  }

  /** What spares later imports their work holds only as long as they just add. */
  #forgetShortcuts(orphans: number[]): void {
    const { project, corrected, successors, places, readings } = this.#state;
    const hasChanged = corrected.size + successors.size + orphans.length > 0;
    if (hasChanged) forgetStamps(project);
    if (
      hasChanged ||
      places.length > 0 ||
      readings.values().some(({ file, isUnchanged }) => file && !isUnchanged)
    )
      forgetShiftedSeries(project);
  }

  #replacedVersions({ id }: StoredSource): number[] {
    return this.#state.plan.replace ? sources.listEarlierVersions(this.#state.project, id) : [];
  }

  #takeRecord(reading: EarlierReading, origin: Origin, record: DocumentRecord): boolean {
    const { position } = origin;
    const document = findDocument(this.#state.project, record);
    const line = document === undefined ? undefined : reading.lineOf(document, position);
    if (line && !reading.isRemapped && readsAsBefore(this.#state, line, record)) {
      claimLine(this.#state, reading, line, origin);
      const result = addDocument(this.#state.project, record, reading.source.id);
      this.#state.accounts.enter(origin, record, { ...result, differs: false }, line);
      return true;
    }
    const here = reading.at(position);
    const isNew = document === undefined && here.length === 0 && !reading.wasRemoved(position);
    if (isNew && !reading.isRemapped) return false;
    for (const earlier of line ? [line, ...here] : here)
      if (earlier.outcome === 'kept') this.#state.doubtful.add(earlier.document);
    const { project } = this.#state;
    const isRemoved =
      document === undefined ? reading.wasRemoved(position) : !keyOfDocument(project, document);
    if (!isRemoved) storeAhead(project, record, document);
    this.#state.waiting.push({ reading, origin, record });
    return true;
  }
}
