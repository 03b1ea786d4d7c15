import { officeProperties, officeText, type Vocabulary } from './office-xml.ts';
import { damaged, isoDate, LOCKED, type Reading } from './reading.ts';
import { ZipParts } from './zip-parts.ts';

const VOCABULARY: Vocabulary = {
  p: 'paragraph',
  h: 'paragraph',
  deletion: 'deleted',
  'table-cell': 'cell',
  'table-row': 'row',
  s: { stands: ' ' },
  tab: { stands: '\t' },
  'line-break': { stands: '\n' },
  // These stand inside a paragraph, and would run into its words.
  'note-citation': 'skipped',
  'ruby-text': 'skipped',
  'binary-data': 'skipped',
  'creator-initials': 'skipped',
  'sender-initials': 'skipped',
  creator: 'paragraph',
  date: 'paragraph',
  title: 'paragraph',
  desc: 'paragraph',
};

/** In a header these hold only a sample of what they will show. */
const FIELDS: Vocabulary = {
  'page-number': 'skipped',
  'page-count': 'skipped',
  'sheet-name': 'skipped',
  date: 'skipped',
  time: 'skipped',
  title: 'skipped',
};
const FRAME = /<draw:frame\b[^>]*(?<!\/)>(?:(?!<draw:frame\b).)*?<\/draw:frame>/gs;
const PROMPT = /^[^>]*presentation:class="(?!footer|header)/;

export async function readOpenDocument(bytes: Buffer, type: string): Promise<Reading> {
  const parts = await ZipParts.open(bytes);
  if ((await parts.xml('META-INF/manifest.xml')).includes('encryption-data')) return LOCKED;
  // Charts and formulas are documents of their own, in folders.
  const contents = parts.names(/(?:^|\/)content\.xml$/);
  if (contents.length === 0) throw damaged();
  const vocabulary: Vocabulary = type === 'ods' ? { ...VOCABULARY, table: 'sheet' } : VOCABULARY;
  let text = '';
  for (const name of contents) text += `${officeText(await parts.xml(name), vocabulary, true)}\n`;
  // Styles hold the headers, the footers and the master slides, and a bare "Page" in every spreadsheet.
  const styles = (await parts.xml('styles.xml')).replace(FRAME, (frame) => (PROMPT.test(frame) ? '' : frame));
  const lines = new Set(officeText(styles, { ...VOCABULARY, ...FIELDS }, true).split('\n'));
  text += [...lines].filter((line) => /[\p{L}\p{N}]/u.test(line.replace(/^Page\b/, ''))).join('\n');
  const meta = officeProperties(await parts.xml('meta.xml'));
  return {
    text,
    members: await parts.files(/^Object \d+$/),
    title: meta.title,
    author: meta['initial-creator'] ?? meta.creator,
    date: isoDate(meta['creation-date']) ?? isoDate(meta.date),
  };
}
