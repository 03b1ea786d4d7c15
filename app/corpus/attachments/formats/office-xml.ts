import { SaxesParser } from 'saxes';
import { withDeletions } from './reading.ts';

/** What the elements of a format mean for its text, by their names without prefix. */
export type Vocabulary = Partial<
  Record<string, 'paragraph' | 'text' | 'deleted' | 'skipped' | 'cell' | 'row' | 'sheet' | { stands: string }>
>;

interface Paragraph {
  text: string;
  deletions: string[];
  /** Of the notes and text boxes that are anchored in it. */
  inner: string[];
  /** Whether the last words were deleted ones, which the next may continue. */
  isDeleting: boolean;
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/**
 * A paragraph is a line, and so is the row of a table. With `isMixed`, a paragraph holds its text directly, and not in
 * `text` elements. The parser resolves no entity but XML's own five.
 */
export function officeText(xml: string, vocabulary: Vocabulary, isMixed = false): string {
  if (xml === '') return '';
  const top: string[] = [];
  const open: Paragraph[] = [];
  const inside = { text: 0, deleted: 0, skipped: 0, cell: 0 };
  const output = (): string[] => open.at(-1)?.inner ?? top;
  const write = (words: string): void => {
    const paragraph = open.at(-1);
    if (!paragraph || inside.skipped > 0) return;
    if (inside.deleted === 0) paragraph.text += words;
    else paragraph.deletions.push((paragraph.isDeleting ? (paragraph.deletions.pop() ?? '') : '') + words);
    paragraph.isDeleting = inside.deleted > 0;
  };
  const endWith = (mark: string): void => {
    const pieces = output();
    while (pieces.at(-1) === ' ' || (mark === '\n' && pieces.at(-1) === '\t')) pieces.pop();
    pieces.push(mark);
  };
  const onText = (words: string): void => {
    if (isMixed || inside.text > 0) write(words);
  };

  const parser = new SaxesParser({ position: false });
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('opentag', ({ name, attributes }) => {
    const role = vocabulary[localName(name)];
    if (typeof role === 'object') write(role.stands);
    else if (role === 'paragraph') open.push({ text: '', deletions: [], inner: [], isDeleting: false });
    else if (role === 'sheet')
      output().push('\n', (attributes as Partial<Record<string, string>>)['table:name'] ?? '', '\n');
    else if (role && role !== 'row') inside[role]++;
  });
  parser.on('closetag', ({ name }) => {
    const role = vocabulary[localName(name)];
    if (role === undefined || typeof role === 'object' || role === 'sheet') return;
    if (role === 'paragraph') {
      const paragraph = open.pop();
      if (!paragraph || inside.skipped > 0) return;
      const end = inside.cell > 0 ? ' ' : '\n';
      const inner = paragraph.inner.join('').trim();
      output().push(withDeletions(paragraph.text, paragraph.deletions) + (inner && end + inner), end);
    } else if (role === 'row') endWith('\n');
    else {
      inside[role]--;
      if (role === 'cell') endWith('\t');
    }
  });
  parser.write(xml).close();
  return top.join('');
}

/** The text of the first element of each name, as in the part that holds a file's title and author. */
export function officeProperties(xml: string): Partial<Record<string, string>> {
  const properties: Partial<Record<string, string>> = {};
  let current = '';
  const parser = new SaxesParser({ position: false });
  // Faulty properties are no reason to lose the text.
  parser.on('error', () => undefined);
  parser.on('opentag', ({ name }) => (current = localName(name)));
  parser.on('closetag', () => (current = ''));
  parser.on('text', (text) => (properties[current] ??= text.trim()));
  parser.write(xml).close();
  return properties;
}
