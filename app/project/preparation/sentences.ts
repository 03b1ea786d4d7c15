import { keptSpans } from '../../corpus/cleaning/spans.ts';
import { blankSubjectTags } from '../../corpus/cleaning/subjects.ts';
import { TextReader } from '../../corpus/text/sentences.ts';
import { readStopWords } from '../../store/history/edits.ts';
import { readBody, readRemoved } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import type { Sentence } from './corpus.ts';
import { readPrepared } from './stored.ts';

export interface Reading {
  reader: TextReader;
  /** The stems of the words that the analyst removed. */
  stopped: ReadonlySet<string>;
  /** Undefined where the corpus has no mail. */
  subjectTags: ReadonlySet<string> | undefined;
}

/** Enough of a text to tell its language. */
const LANGUAGE_CHARACTERS = 1000;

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

/** The title, and then the sentences that cleaning left: `limit` in all, at most. */
export function sentencesOf(project: Project, document: number, limit = Infinity): Sentence[] {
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
