import { posix } from 'node:path';
import { isCompoundFile } from '../../mail/outlook/signatures.ts';
import { officeProperties, officeText, type Vocabulary } from './office-xml.ts';
import { damaged, isoDate, LOCKED, type Reading } from './reading.ts';
import { ZipParts } from './zip-parts.ts';

const VOCABULARY: Vocabulary = {
  p: 'paragraph',
  t: 'text',
  delText: 'text',
  del: 'deleted',
  moveFrom: 'deleted',
  tc: 'cell',
  tr: 'row',
  // A text box is there a second time for older programs.
  Fallback: 'skipped',
  // It has tab stops, and the reading aids above Japanese words would split them.
  pPr: 'skipped',
  rt: 'skipped',
  tab: { stands: '\t' },
  ptab: { stands: '\t' },
  br: { stands: '\n' },
  cr: { stands: '\n' },
  noBreakHyphen: { stands: '-' },
};
const COMMENTS: Vocabulary = { ...VOCABULARY, cm: 'paragraph', text: 'text' };
const CHARTS: Vocabulary = { ...VOCABULARY, pt: 'paragraph', v: 'text', numCache: 'skipped' };

const FIGURES = /^\w+\/(?:diagrams\/data|charts\/chart|drawings\/drawing)\d*\.xml$/;
/** `afchunk` is a document that Word shows in place. */
const EMBEDDED = /^\w+\/(?:embeddings\/|afchunk)/i;

const SHAPE = /<p:sp[ >].*?<\/p:sp>/gs;
/** On a master slide, such a shape only says where to click. Other text there shows on every slide. */
const PROMPT = /<p:ph\b(?![^>]*"ftr")/;

async function textOf(parts: ZipParts, names: string[]): Promise<string[]> {
  const texts = [];
  for (const name of names) {
    const vocabulary = name.includes('/charts/')
      ? CHARTS
      : name.startsWith('ppt/comments/')
        ? COMMENTS
        : VOCABULARY;
    texts.push(officeText(await parts.xml(name), vocabulary));
  }
  return texts;
}

/** Reads what Word, Excel and PowerPoint files share, around the text of the one kind. */
export async function readOpenXml(
  bytes: Buffer,
  body: (parts: ZipParts) => Promise<string[]>,
): Promise<Reading> {
  // Locking a file wraps it in the older container.
  if (isCompoundFile(bytes)) return LOCKED;
  const parts = await ZipParts.open(bytes);
  const text = [...(await body(parts)), ...(await textOf(parts, parts.names(FIGURES)))].join('\n');
  const { title, creator, created, modified } = officeProperties(await parts.xml('docProps/core.xml'));
  const members = await parts.files(EMBEDDED);
  return { text, members, title, author: creator, date: isoDate(created) ?? isoDate(modified) };
}

export function readDocx(bytes: Buffer): Promise<Reading> {
  return readOpenXml(bytes, async (parts) => {
    const kinds = ['document', 'footnotes', 'endnotes', 'comments', 'header', 'footer'];
    const names = kinds.flatMap((kind) => parts.names(new RegExp(`^word/${kind}\\d*\\.xml$`, 'i')));
    if (names.length === 0) throw damaged();
    // Sections often repeat one header.
    return [...new Set(await textOf(parts, names))];
  });
}

/** A Word document that was saved as one XML file. */
export function wordXmlText(xml: string): string {
  return officeText(xml, VOCABULARY);
}

export function readPptx(bytes: Buffer): Promise<Reading> {
  return readOpenXml(bytes, async (parts) => {
    const main = 'ppt/presentation.xml';
    const targets = await relationsOf(parts, main);
    const listed = [...(await parts.xml(main)).matchAll(/<(?:\w+:)?sldId\s[^>]*?\w:id="([^"]*)"/g)];
    const slides = listed.map(([, id]) => targets.get(id) ?? '');
    const all = parts.names(/^ppt\/(?:slides|notesSlides|comments)\/[^/]+\.xml$/);
    const ordered = new Set<string>();
    for (const slide of slides) {
      if (!all.includes(slide)) throw damaged();
      ordered.add(slide);
      for (const part of (await relationsOf(parts, slide)).values())
        if (all.includes(part) && !part.startsWith('ppt/slides/')) ordered.add(part);
    }
    const templates = new Set<string>();
    for (const name of parts.names(/^ppt\/slide(?:Masters|Layouts)\/[^/]+\.xml$/)) {
      const xml = (await parts.xml(name)).replace(SHAPE, (shape) => (PROMPT.test(shape) ? '' : shape));
      templates.add(officeText(xml, VOCABULARY).trim());
    }
    return [...(await textOf(parts, [...ordered.union(new Set(all))])), ...templates];
  });
}

/** The parts that a part refers to, by the id of the reference. */
async function relationsOf(parts: ZipParts, name: string): Promise<Map<string, string>> {
  const { dir, base } = posix.parse(name);
  const tags = (await parts.xml(`${dir}/_rels/${base}.rels`)).match(/<(?:\w+:)?Relationship\s[^>]*/g) ?? [];
  return new Map(
    tags.map((tag) => [
      /\sId=["']([^"']*)/.exec(tag)?.[1] ?? '',
      posix.resolve('/', dir, /\sTarget=["']([^"']*)/.exec(tag)?.[1] ?? '').slice(1),
    ]),
  );
}
