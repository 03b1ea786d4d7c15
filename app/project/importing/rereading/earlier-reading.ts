import { createHash } from 'node:crypto';
import { createReadStream, existsSync, statSync } from 'node:fs';
import type { ImportRequest } from '../../../protocol/importing.ts';
import { requestFor, settingsOf } from '../../../requests/importing.ts';
import type { Entry } from '../../../protocol/records.ts';
import type { LedgerLine, StoredSource } from '../../../store/importing/sources.ts';
import { listOf } from '../mappings.ts';

/** The position of a failure that cost one record, and not the rest of a file or sheet. */
const ONE_RECORD = /(?:^|\/)(?:line|row|message|record|document) \d+(?:, attached message \d+)*$/;

/** What the ledger has of a file that is being read again. A line is claimed by the record that it stands for. */
export class EarlierReading {
  readonly source: StoredSource;
  readonly unclaimed: Set<LedgerLine>;
  /** It is read with other columns or settings than before. */
  readonly isRemapped: boolean;
  readonly hasOtherLabels: boolean;
  /** What the present reading found the file to be, once that has ended. */
  file?: Extract<Entry, { type: 'source' }>;
  /** The earlier bytes are where they were, so a position names the same record. */
  isUnchanged = false;
  /** The present reading leaves part of the file out, so a record that it lacks may still be there. */
  isPartial = false;
  /** It is one of the tables that patents are joined from, and not all of them are read. */
  isJoinedInPart = false;
  isSkipped = false;
  /** A fault cost more than one record. */
  hasFailed = false;
  readonly hadRemovals: boolean;
  readonly sheet?: string;
  readonly failedAt = new Set<string>();
  readonly #byPosition: Map<string, LedgerLine[]>;
  readonly #byDocument: Map<number | null, LedgerLine[]>;

  constructor(source: StoredSource, lines: LedgerLine[], request: ImportRequest, last = request) {
    this.source = source;
    this.unclaimed = new Set(lines);
    this.#byPosition = Map.groupBy(
      lines.filter((line) => line.source === source.id),
      ({ position }) => position,
    );
    this.#byDocument = Map.groupBy(lines, ({ document }) => document);
    const [now, before] = [request, last].map((each) => ({
      ...settingsOf(requestFor(each, source.path)),
      list: listOf(each, source.path),
    }));
    this.isRemapped = JSON.stringify(now) !== JSON.stringify(before);
    this.hadRemovals = this.#byDocument.has(null);
    this.sheet = now.sheet;
    this.hasOtherLabels = now.labelColumn !== before.labelColumn;
  }

  at(position: string): LedgerLine[] {
    return (this.#byPosition.get(position) ?? []).filter((line) => this.unclaimed.has(line));
  }

  /** The unclaimed line of a document at this position, or else its first. */
  lineOf(document: number, position: string): LedgerLine | undefined {
    return (
      this.at(position).find((line) => line.document === document) ??
      this.#byDocument.get(document)?.find((line) => this.unclaimed.has(line))
    );
  }

  keptLineOf(document?: number): LedgerLine | undefined {
    return this.#byDocument
      .get(document ?? 0)
      ?.find((line) => line.outcome === 'kept' && this.unclaimed.has(line));
  }

  /** The record here was removed, or is new and was part of one that was. */
  wasRemoved(position: string): boolean {
    const lines = this.#byPosition.get(position);
    if (lines) return lines.some(({ document }) => document === null);
    return enclosing(position) !== position && this.wasRemoved(enclosing(position));
  }

  noteFailure(position: string): void {
    this.failedAt.add(position);
    if (position.startsWith('after ') || !ONE_RECORD.test(position)) this.hasFailed = this.isPartial = true;
  }

  /** A mailbox or a log grows at its end. */
  async compare(): Promise<void> {
    const { path, bytes, sha256 } = this.source;
    this.isUnchanged = this.file !== undefined && (sha256 === null || sha256 === this.file.sha256);
    const size = this.file?.bytes ?? (this.isSkipped ? bytes : null);
    if (this.isUnchanged || !bytes || !size || size < bytes) return;
    if (!existsSync(path) || statSync(path).size !== size) return;
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(path, { end: bytes - 1 })) hash.update(chunk as Buffer);
    this.isUnchanged = hash.digest('hex') === sha256;
  }
}

/** The position of the message that this one is attached to, or else its own. */
export function enclosing(position: string): string {
  return position.replace(/, attached message \d+$/, '');
}
