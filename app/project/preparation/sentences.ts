import { keptSpans } from '../../corpus/cleaning/spans.ts';
import { blankSubjectTags } from '../../corpus/cleaning/subjects.ts';
import { TextReader } from '../../corpus/text/sentences.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import { isMessage, readFileOpening } from '../../store/preparation/files.ts';
import { readStopWords } from '../../store/history/edits.ts';
import { readBody, readRemoved } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import type { Sentence } from './corpus.ts';
import { readPrepared, readPreparedFiles } from './stored.ts';

export interface Reading {
  reader: TextReader;
  /** The stems of the words that the analyst removed. */
  stopped: ReadonlySet<string>;
  /** Undefined where the corpus has no mail. */
  subjectTags: ReadonlySet<string> | undefined;
}

/** Enough of a text to tell its language. */
const LANGUAGE_CHARACTERS = 1000;
const OPENING = { files: 5, characters: 3000 };

export function readingOf(project: Project): Reading {
  return project.cached('reading', ['corpus', 'words'], null, () => {
    const { details, arrays } = readPrepared(project, ['terms', 'words']);
    const reader = new TextReader(details.wording);
    const removed = new Set(readStopWords(project).map((word) => word.toLowerCase()));
    // A keyword may have been stemmed in another language than the corpus's.
    const shown = arrays.terms.filter((_, term) => removed.has(arrays.words[term].toLowerCase()));
    const stopped = new Set([...shown, ...[...removed].flatMap((word) => reader.stems(word))]);
    return { reader, stopped, subjectTags: details.wording.mail ? new Set(details.subjectTags) : undefined };
  });
}

/** The openings of the attached files that the models read with this document. */
export function fileOpeningsOf(project: Project, document: number): { file: number; text: string }[] {
  const prepared = project.cached('prepared files', ['corpus'], null, () => {
    const files = readPreparedFiles(project);
    return { files, rowOf: files && rowFinder(readPrepared(project, ['documents']).arrays.documents) };
  });
  const row = prepared.rowOf?.(document) ?? -1;
  if (!prepared.files || row < 0 || !isMessage(project, document)) return [];
  const { ids, carried } = prepared.files;
  return carried.indices
    .subarray(carried.offsets[row], carried.offsets[row + 1])
    .values()
    .map((column) => ({ file: ids[column], text: readFileOpening(project, ids[column], OPENING.characters) }))
    .filter(({ text }) => text !== '')
    .take(OPENING.files)
    .toArray();
}

/** The title, the sentences that cleaning left, and the first of its files: `limit` in all, at most. */
export function sentencesOf(project: Project, document: number, limit = Infinity): Sentence[] {
  const attached = fileSentences(project, document).slice(0, limit / 2);
  const own = ownSentences(project, document, limit - Math.min(attached.length, Math.floor(limit / 4)));
  return [...own, ...attached].slice(0, limit);
}

/** The files take turns. */
function fileSentences(project: Project, document: number): Sentence[] {
  const { reader, stopped } = readingOf(project);
  return fileOpeningsOf(project, document)
    .flatMap(({ file, text }) => {
      const language = reader.languageOf(text.slice(0, LANGUAGE_CHARACTERS));
      return [...reader.sentences(text, { start: 0, end: text.length }, language)]
        .map((sentence) => ({
          ...sentence,
          field: file,
          stems: sentence.stems.filter((stem) => !stopped.has(stem)),
        }))
        .filter(({ stems }) => stems.length > 0)
        .map((sentence, turn) => ({ sentence, turn }));
    })
    .sort((first, second) => first.turn - second.turn)
    .map(({ sentence }) => sentence);
}

function ownSentences(project: Project, document: number, limit: number): Sentence[] {
  const { title, text } = readBody(project, document);
  const kept = keptSpans(text.length, readRemoved(project, document));
  const { reader, stopped, subjectTags } = readingOf(project);
  const opening = kept
    .map(({ start, end }) => text.slice(start, end))
    .join('\n')
    .slice(0, LANGUAGE_CHARACTERS);
  const language = reader.languageOf(`${title}\n${opening}`);
  const sentences: Sentence[] = [];
  const add = (sentence: Sentence): void => {
    const stems = sentence.stems.filter((stem) => !stopped.has(stem));
    if (stems.length > 0) sentences.push({ ...sentence, stems });
  };
  const heading = subjectTags ? blankSubjectTags(title, subjectTags) : title;
  add({ stems: reader.stems(heading, language), field: 'title', start: 0, end: title.length });
  for (const part of kept) {
    for (const sentence of reader.sentences(text, part, language)) {
      if (sentences.length >= limit) return sentences;
      add({ ...sentence, field: 'text' });
    }
  }
  return sentences;
}
