// A file that the project has read before. Records that read as they did are confirmed at once. The others wait
// until the file's hash is known, and then correct their documents in the import's last transaction.

import type { ImportRequest } from '../../protocol/importing.ts';
import type { DocumentRecord, Entry, Origin } from '../../protocol/records.ts';
import type { Losses } from '../../protocol/sources.ts';
import { isKeyedByDigest } from '../../store/importing/copies.ts';
import {
  anyRemovedDocument,
  assignFingerprints,
  correctDocument,
  correctLabel,
  handOverWork,
  hasContent,
  hasOwnLabel,
  lastDocument,
  readStored,
  releaseKeys,
  restoreKeys,
  withSupplements,
} from '../../store/importing/corrections.ts';
import { documentWithKey } from '../../store/documents/documents.ts';
import { addLabelConflict, readKeptPlace, readLabelsOf } from '../../store/importing/imported-labels.ts';
import { addDocument, findDocument, type AddOutcome, REMOVED } from '../../store/importing/add-document.ts';
import { addNotice, describeSource } from '../../store/importing/ledger.ts';
import { addCitations, dropLinksOfUnknownOrigin, retireLinks } from '../../store/importing/links.ts';
import type { Project } from '../../store/project.ts';
import { foldDocuments, forgetFingerprints, keyOf } from '../../store/importing/shifted-copies.ts';
import { shortenResults } from '../../store/importing/shortened-results.ts';
import * as removal from '../../store/importing/source-removal.ts';
import * as sources from '../../store/importing/sources.ts';
import type { LedgerLine, StoredSource } from '../../store/importing/sources.ts';
import { EarlierReading, enclosing } from './earlier-reading.ts';
import { createPatentFinder } from './joined-rows.ts';
import { handOverLabel } from './labels.ts';
import { lastImportOf, hasSettings } from './mappings.ts';

export interface RereadingPlan {
  request: ImportRequest;
  /** The imports before this one, the latest first. */
  imports: ImportRequest[];
  /** An edited file's records take the place of the earlier ones. */
  replace: boolean;
}

interface Waiting {
  reading: EarlierReading;
  origin: Origin;
  record: DocumentRecord;
  /** The line of the document that it corrects. */
  line?: LedgerLine;
  isRemoved?: boolean;
}

/** What the recorder does for every record. */
export interface Accounts {
  /** Why the record stays out, where it is a removed one under another guise. */
  screen(record: DocumentRecord, origin: Origin): AddOutcome | undefined;
  /** Counts it, and enters it in the ledger unless it `hasLine`. */
  enter(origin: Origin, record: DocumentRecord, recordOutcome: AddOutcome, hasLine: boolean): void;
  /** A document that was counted as kept has turned out to be an earlier one. */
  revise(document: number, outcome: 'duplicates' | 'excluded'): void;
}

const CHANGED = 'Changed since the file was first read; the earlier text and values were kept.';
const LABELLED = 'The file no longer gives this record, which was kept for your label.';
const MAY_RETURN =
  'Both the file and its columns have changed, so documents that you removed could not all be recognised. Check that none is back.';

export class Rereading {
  readonly corrected = new Set<number>();
  losses: Losses = { documents: 0, labels: 0, runs: 0, models: 0 };
  readonly #project: Project;
  readonly #plan: RereadingPlan;
  readonly #accounts: Accounts;
  readonly #lastEarlier: number;
  readonly #readings = new Map<number, EarlierReading>();
  readonly #waiting: Waiting[] = [];
  /** Documents whose own record is waiting, so that their copies wait too. */
  readonly #doubtful = new Set<number | null>();
  readonly #places: Parameters<typeof sources.placeLines>[1] = [];
  /** Lines that a waiting record is to claim. */
  readonly #taken = new Set<LedgerLine>();
  readonly #successors = new Map<number, number>();
  /** Files that are now named through another folder, which would give their mail other custodians. */
  readonly #regrouped = new Set<EarlierReading>();

  constructor(project: Project, plan: RereadingPlan, accounts: Accounts) {
    this.#project = project;
    this.#plan = plan;
    this.#accounts = accounts;
    this.#lastEarlier = lastDocument(project);
  }

  /** Some file of the import has been read before. */
  get isNeeded(): boolean {
    return this.#readings.size > 0;
  }

  begin(source: StoredSource, input: string): void {
    const { request, imports, replace } = this.#plan;
    const versions = replace ? sources.listEarlierVersions(this.#project, source.id) : [];
    const lines = [...versions, source.id].flatMap((id) => sources.readLines(this.#project, id));
    const last = [request, ...imports].some(hasSettings) ? lastImportOf(imports, source.path) : undefined;
    const reading = new EarlierReading(source, lines, request, last);
    this.#readings.set(source.id, reading);
    if (input !== source.input) this.#regrouped.add(reading);
  }

  /** Whether the entry has been dealt with. */
  take(source: number, entry: Entry): boolean {
    const reading = this.#readings.get(source);
    if (!reading) return false;
    if (entry.type === 'document') return this.#takeRecord(reading, entry.origin, entry.document);
    if (entry.type === 'failed') reading.noteFailure(entry.origin.position);
    if (entry.type === 'skipped') {
      reading.isSkipped = true;
      // A file that is read when it is named may be passed over in a folder.
      if (reading.isRemapped || this.#regrouped.has(reading)) reading.isPartial = true;
    }
    // Until its records are corrected, the ledger keeps the hash that they were read from.
    if (entry.type === 'source') reading.file = entry;
    return entry.type === 'source';
  }

  /** Call after the last entry, outside a transaction. */
  async compareFiles(): Promise<void> {
    const { request, replace } = this.#plan;
    const isFiltered = request.cpc.length > 0 || (request.fromYear ?? request.toYear) !== undefined;
    const isRead = (path: string): boolean =>
      this.#readings.has(sources.findSource(this.#project, path)?.id ?? 0);
    const lacksTables = !sources.listPathsOfFormat(this.#project, 'PatentsView').every(isRead);
    for (const reading of this.#readings.values()) {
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
    const project = this.#project;
    this.#findLines();
    const rekeyed = this.#findRekeyed();
    releaseKeys(project, rekeyed);
    const released = new Set(rekeyed);
    // Copies come last, since they must meet their documents as corrected.
    const isFirst = ({ line, isRemoved }: Waiting): boolean => line !== undefined || isRemoved === true;
    const first = this.#waiting.map((waiting) =>
      isFirst(waiting) ? this.#settle(waiting, released) : undefined,
    );
    const recordOutcomes = this.#waiting.map((waiting, at) => first[at] ?? this.#settle(waiting, released));
    restoreKeys(
      project,
      rekeyed.filter((document) => !this.corrected.has(document) && !this.#successors.has(document)),
    );
    const orphans = this.#retireLines(recordOutcomes);
    sources.placeLines(project, this.#places);
    this.#waiting.forEach(({ origin, record }, at) =>
      this.#accounts.enter(origin, record, recordOutcomes[at], recordOutcomes[at].hasLine === true),
    );
    removal.warnOfOtherTexts(project, rekeyed);

    const renewed = [...this.#readings.values()].filter((reading) => this.#isRenewed(reading));
    const ids = renewed.flatMap(({ source }) => [source.id, ...this.#replacedVersions(source)]);
    const nodes = sources.withdrawSeries(project, ids);
    sources.withdrawLabels(
      project,
      renewed.filter(({ isRemapped }) => isRemapped || this.#plan.replace).map(({ source }) => source.id),
    );
    this.#dropOrphans(orphans);
    attach();
    this.#drop(removal.findUnheld(project, nodes).filter((node) => !hasOwnLabel(project, node)));
    const retired = retireLinks(project, ids);
    sources.markTraced(project, ids);
    dropLinksOfUnknownOrigin(project);
    for (const { source, file } of this.#readings.values())
      if (file) describeSource(project, source.id, file);
    sources.dropEmptyVersions(project);
    if (this.corrected.size + this.losses.documents > 0) removal.dropDanglingReferences(project);
    if (this.corrected.size + this.losses.documents + retired > 0) removal.tieRunsToProject(project);
  }

  #replacedVersions({ id }: StoredSource): number[] {
    return this.#plan.replace ? sources.listEarlierVersions(this.#project, id) : [];
  }

  /** The present reading takes the place of all of the earlier one. */
  #isRenewed({ isUnchanged, isPartial }: EarlierReading): boolean {
    return !isPartial && (isUnchanged || this.#plan.replace);
  }

  #takeRecord(reading: EarlierReading, origin: Origin, record: DocumentRecord): boolean {
    const { position } = origin;
    const document = findDocument(this.#project, record);
    const line = document === undefined ? undefined : reading.lineOf(document, position);
    if (line && !reading.isRemapped && this.#readsAsBefore(line, record)) {
      this.#claim(reading, line, origin);
      const recordOutcome = addDocument(this.#project, record, reading.source.id);
      this.#accounts.enter(origin, record, { ...recordOutcome, differs: false }, true);
      return true;
    }
    const here = reading.at(position);
    const isNew = document === undefined && here.length === 0 && !reading.wasRemoved(position);
    if (isNew && !reading.isRemapped) return false;
    for (const earlier of line ? [line, ...here] : here)
      if (earlier.outcome === 'kept') this.#doubtful.add(earlier.document);
    this.#waiting.push({ reading, origin, record });
    return true;
  }

  #readsAsBefore({ document, outcome }: LedgerLine, record: DocumentRecord): boolean {
    if (document === null || (outcome !== 'kept' && this.#doubtful.has(document))) return false;
    const isMail = isKeyedByDigest(record);
    const named = documentWithKey(this.#project, record.id, { former: false });
    // A row without an id is known by its content.
    const hasOwnId = record.fingerprints.length === 1 || record.patent !== undefined;
    if (isMail ? outcome === 'kept' && named === undefined : hasOwnId && named !== document) return false;
    if (outcome !== 'kept') return isMail || readStored(this.#project, document)?.text === record.text;
    if (this.#plan.replace && record.label && readLabelsOf(this.#project, document).imported !== record.label)
      return false;
    return (
      hasContent(this.#project, document, record) ||
      hasContent(this.#project, document, this.#supplemented(document, record))
    );
  }

  #supplemented(document: number, record: DocumentRecord): DocumentRecord {
    return sources.countCopies(this.#project, document) > 1
      ? withSupplements(this.#project, document, record)
      : record;
  }

  #claim(reading: EarlierReading, line: LedgerLine, origin: Origin): void {
    reading.unclaimed.delete(line);
    const { position } = origin;
    const { custodian = '', folder = '' } = this.#regrouped.has(reading) ? line : origin;
    const { id } = reading.source;
    if (
      line.source !== id ||
      line.position !== position ||
      line.custodian !== custodian ||
      line.folder !== folder
    )
      this.#places.push([line, id, { ...origin, custodian, folder }]);
  }

  /** Gives each waiting record the line of the document that was made from it, where there is one. */
  #findLines(): void {
    const project = this.#project;
    const taken = this.#taken;
    const isFree = (line?: LedgerLine): boolean => line?.outcome === 'kept' && !taken.has(line);
    const contentOf = (given?: { title: string; text: string }): string =>
      given?.text ? given.text : `\n${given?.title}`;
    for (const [reading, records] of Map.groupBy(this.#waiting, (waiting) => waiting.reading)) {
      if (reading.isJoinedInPart) continue;
      const { isUnchanged, isRemapped } = reading;
      // Where both the file and its ids have changed, only its text tells a row.
      const byContent = Map.groupBy(
        !isUnchanged && isRemapped ? [...reading.unclaimed].filter(isFree) : [],
        ({ document }) => contentOf(readStored(project, document ?? 0)),
      );
      for (const waiting of records) {
        const { origin, record } = waiting;
        const holder = findDocument(project, record);
        const own = reading.keptLineOf(holder);
        const found = isUnchanged ? reading.at(origin.position) : (byContent.get(contentOf(record)) ?? []);
        const isReplaced = own && this.#plan.replace && (!isUnchanged || own.source !== reading.source.id);
        const candidates = isReplaced && !found.some(isFree) ? [own] : found;
        const line = candidates.find((each) => each === own && isFree(each)) ?? candidates.find(isFree);
        waiting.isRemoved = isUnchanged && reading.wasRemoved(origin.position);
        if (line && !waiting.isRemoved) taken.add((waiting.line = line));
      }
      if (byContent.size > 0 && [...reading.unclaimed].some(({ document }) => document === null))
        addNotice(project, reading.source.id, MAY_RETURN);
    }
  }

  /** The rows whose ids change, or are wanted by such a row. */
  #findRekeyed(): number[] {
    const rows = this.#waiting.flatMap(({ line, record }) =>
      line?.document && !isKeyedByDigest(record)
        ? { document: line.document, key: keyOf(this.#project, line.document), id: record.id }
        : [],
    );
    const wanted = new Set(rows.filter(({ key, id }) => key !== id).map(({ id }) => id));
    return rows.filter(({ id }) => wanted.has(id)).map(({ document }) => document);
  }

  #settle(waiting: Waiting, released: Set<number>): AddOutcome & { hasLine?: boolean } {
    const project = this.#project;
    const { reading, origin, record, line } = waiting;
    const source = reading.source.id;
    const target = line?.document ?? undefined;
    let holder = findDocument(project, record);
    const isLive = holder !== undefined && readStored(project, holder) !== undefined;
    const isNewcomer = isLive && (holder ?? 0) > this.#lastEarlier && !this.corrected.has(holder ?? 0);
    if (waiting.isRemoved && !(isLive && !isNewcomer && isKeyedByDigest(record)))
      return this.#keepOut(record, holder, isNewcomer && isKeyedByDigest(record));
    // The id of a removed row is free again once that row is known by another.
    if (!isLive && line && reading.isRemapped && reading.isUnchanged && reading.hadRemovals) {
      if (holder !== undefined) forgetFingerprints(project, record);
      holder = undefined;
    } else {
      const refusal = holder !== undefined && !isLive ? REMOVED : this.#accounts.screen(record, origin);
      if (refusal) return refusal;
    }

    if (target !== undefined && holder !== undefined && isNewcomer && isKeyedByDigest(record)) {
      handOverLabel(project, holder, target);
      foldDocuments(project, new Map([[holder, target]]));
      this.#accounts.revise(holder, 'duplicates');
      holder = target;
    }
    holder ??= target;
    if (target !== undefined && holder !== undefined && holder !== target)
      this.#successors.set(target, holder);
    const own =
      holder === target ? line : holder === undefined ? undefined : reading.lineOf(holder, origin.position);
    const mayCorrect =
      own === line || (own && !this.#taken.has(own) && reading.isUnchanged && !reading.isJoinedInPart);
    if (holder !== undefined && own?.outcome === 'kept' && mayCorrect) {
      this.#claim(reading, own, origin);
      this.#correct(waiting, holder, released.has(holder));
      return { outcome: 'duplicate', reason: '', document: holder, hasLine: true };
    }
    const recordOutcome = addDocument(project, record, source);
    if (own && recordOutcome.document === holder && (own.outcome !== 'kept' || reading.isJoinedInPart)) {
      this.#claim(reading, own, origin);
      if (own.outcome !== 'kept') sources.explainLine(project, own, recordOutcome.reason);
      return { ...recordOutcome, hasLine: true };
    }
    return own && !reading.isUnchanged && recordOutcome.outcome === 'duplicate'
      ? { ...recordOutcome, reason: CHANGED, differs: true }
      : recordOutcome;
  }

  #keepOut(record: DocumentRecord, holder: number | undefined, cameBack: boolean): AddOutcome {
    const project = this.#project;
    if (holder !== undefined && !cameBack) return REMOVED;
    if (holder !== undefined) {
      removal.dropDocuments(project, [holder], REMOVED.reason);
      this.#accounts.revise(holder, 'excluded');
    }
    const removed = anyRemovedDocument(project);
    if (removed !== undefined) assignFingerprints(project, record, removed);
    return REMOVED;
  }

  #correct({ reading, record }: Waiting, document: number, hasNewId: boolean): void {
    const project = this.#project;
    const isShared = !hasNewId && sources.countCopies(project, document) > 1;
    const stored = readStored(project, document);
    // One export of patents has no abstracts, and another supplied them.
    const saysLess =
      isShared && !record.text && !record.patent?.claims && !isKeyedByDigest(record) && stored?.text;
    if (
      !saysLess &&
      correctDocument(project, document, isShared ? this.#supplemented(document, record) : record)
    )
      this.corrected.add(document);
    addCitations(project, reading.source.id, document, record);
    const isMissing = readLabelsOf(project, document).imported === null;
    if (reading.hasOtherLabels || (record.label && (isMissing || this.#plan.replace)))
      correctLabel(project, document, record.label ?? null);
  }

  /** Deals with the lines that no record claimed. Returns the documents that lost one. */
  #retireLines(recordOutcomes: AddOutcome[]): number[] {
    const project = this.#project;
    const now = new Map(
      this.#waiting.map(({ reading, origin }, at) => [
        `${reading.source.id} ${origin.position}`,
        recordOutcomes[at],
      ]),
    );
    const orphans: number[] = [];
    const patentOf = createPatentFinder(project);
    for (const reading of this.#readings.values()) {
      const { source, isUnchanged, file } = reading;
      const [gone, staying]: LedgerLine[][] = [[], []];
      for (const line of reading.unclaimed) {
        const { document, position, outcome } = line;
        const recordOutcomeAt = (place: string): AddOutcome | undefined =>
          isUnchanged && line.source === source.id ? now.get(`${source.id} ${place}`) : undefined;
        const recordOutcome = recordOutcomeAt(position);
        const heir =
          (recordOutcome ?? recordOutcomeAt(enclosing(position)))?.document ??
          (document === null || !file?.format.startsWith('PatentsView') ? undefined : patentOf(document));
        const isGone =
          recordOutcome !== undefined || (this.#isRenewed(reading) && !reading.failedAt.has(position));
        if (document === null) {
          if (recordOutcome ?? (file && !isUnchanged)) gone.push(line);
        } else if (this.#successors.has(document)) gone.push(line);
        else if (!isGone) staying.push(line);
        else if (
          outcome === 'kept' &&
          heir &&
          heir !== document &&
          sources.countCopies(project, document) === 1
        ) {
          this.#successors.set(document, heir);
          gone.push(line);
        } else if (
          !recordOutcome &&
          hasOwnLabel(project, document) &&
          sources.countCopies(project, document) === 1
        ) {
          sources.explainLine(project, line, LABELLED);
          staying.push(line);
        } else gone.push(line);
      }
      sources.deleteLines(project, gone);
      for (const { document } of gone) if (document !== null) orphans.push(document);
      if (isUnchanged || !file) continue;
      const version = sources.addEarlierVersion(project, source);
      const own = staying.filter((line) => line.source === source.id);
      sources.placeLines(
        project,
        own.map((line) => [line, version, { ...line, source: source.path }]),
      );
      if (!this.#isRenewed(reading)) retireLinks(project, [source.id], version);
    }
    return orphans;
  }

  #dropOrphans(orphans: number[]): void {
    const project = this.#project;
    const finalOf = (document: number, seen: number[]): number => {
      const next = this.#successors.get(document);
      return next === undefined || seen.includes(next) ? document : finalOf(next, [...seen, next]);
    };
    const successors = new Map<number, number>();
    for (const document of this.#successors.keys()) {
      const heir = finalOf(document, [document]);
      if (heir !== document && !successors.has(heir)) successors.set(document, heir);
    }
    for (const [document, heir] of successors) {
      const label = handOverWork(project, document, heir);
      const { imported } = readLabelsOf(project, document);
      const { imported: other, own = null } = readLabelsOf(project, heir);
      if (imported !== null && other === null) correctLabel(project, heir, imported);
      const place = readKeptPlace(project, heir);
      if (label !== undefined && place)
        addLabelConflict(project, { ...place, document: heir, label, other: own, outcome: 'analyst' });
    }
    this.#drop(
      removal.findUnheld(project, orphans).filter((document) => !successors.has(document)),
      successors,
    );
    removal.promoteCopies(project, [...orphans, ...successors.values()]);
  }

  #drop(documents: number[], successors = new Map<number, number>()): void {
    const all = [...documents, ...successors.keys()];
    if (all.length === 0) return;
    const { runs, models } = shortenResults(this.#project, all);
    this.losses.documents += all.length;
    this.losses.runs += runs;
    this.losses.models += models;
    foldDocuments(this.#project, successors);
    removal.dropDocuments(this.#project, documents);
  }
}
