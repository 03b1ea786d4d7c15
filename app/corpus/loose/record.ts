import type { Extraction } from '../../protocol/attachments.ts';
import type { PackedFile } from '../../protocol/originals.ts';
import type { DocumentRecord, Entry } from '../../protocol/records.ts';
import { SEARCH_AID } from '../../wording/claims.ts';
import { isChronology, isPrintedReport, REPORT_REASON } from '../sources/own-files.ts';
import type { LooseFile } from './reader.ts';

/** What programs write where the author wrote nothing. */
const NO_TITLE = /^(?:untitled.*|(?:powerpoint )?presentation\d*|slide 1|document\d*|microsoft \w+ - .*|)$/i;
const NO_AUTHOR = /^(?:(?:microsoft office |windows )?user|admin(?:istrator)?|owner|unknown|anonymous|)$/i;

const AS_ONE_DOCUMENT = 'It was read as one document. To make a document of each row, ';

export function idOfFile({ sha256 }: Pick<PackedFile, 'sha256'>): string {
  return `file-${sha256.slice(0, 24)}`;
}

function reasonToSkip({ format }: LooseFile, { outcome, reason, text }: Extraction): string | undefined {
  if (format === 'PDF' && isPrintedReport(text)) return REPORT_REASON;
  if (isChronology(text)) return 'It is a chronology that Skein exported.';
  // It holds a draft, which must not become its own prior art.
  if (text.includes(SEARCH_AID)) return 'It is a claim chart that Skein exported.';
  if (format === 'Picture' && outcome !== 'needs-ocr' && outcome !== 'failed' && text === '')
    return reason || 'It is a picture too small to be a scan.';
  if (format === 'Plain text' && outcome === 'read' && !/\p{L}/u.test(text)) return 'It holds no words.';
  // Office's containers also hold programs' own data.
  return format === 'Office document' && outcome === 'unsupported' ? reason : undefined;
}

function recordOf(name: string, content: PackedFile, extraction: Extraction): DocumentRecord {
  const id = idOfFile(content);
  const [title, author] = [extraction.title, extraction.author].map((value = '') => value.trim());
  return {
    kind: 'text',
    id,
    fingerprints: [id],
    // So that a table of links can name it.
    otherIds: [name, name.replace(/\.\w+$/, '')],
    title: NO_TITLE.test(title) ? name : title,
    text: extraction.text,
    date: extraction.date ?? null,
    parties: NO_AUTHOR.test(author) ? [] : [{ role: 'author', address: '', name: author }],
    cites: [],
    files: [{ name, content }],
    fields: { file: name },
  };
}

/** A file whose text cannot be read is a document all the same, so that it is kept, and counted as unread. */
export function entriesOf(file: LooseFile, content: PackedFile, extraction: Extraction): Entry[] {
  const { source, name, format } = file;
  const skipped = reasonToSkip(file, extraction);
  if (skipped !== undefined) return [{ type: 'skipped', source, reason: skipped }];
  const origin = { source, position: 'whole file' };
  const entry: Entry = {
    type: 'document',
    origin,
    document: recordOf(name, content, extraction),
    extraction,
  };
  if (extraction.outcome === 'needs-ocr') return [entry];
  if (extraction.outcome !== 'read')
    return [entry, { type: 'notice', source, message: `It was kept without its text. ${extraction.reason}` }];
  if (extraction.type === 'ods')
    return [entry, { type: 'notice', source, message: `${AS_ONE_DOCUMENT}save it as XLSX or CSV.` }];
  if (format !== 'Spreadsheet') return [entry];
  const message = `${AS_ONE_DOCUMENT}choose its text column; or import it as links, series or labels.`;
  return [entry, { type: 'notice', source, message, settings: [{ name: 'textColumn' }] }];
}
