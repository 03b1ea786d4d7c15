import type { Passage } from '../../analysis/topics/phrases.ts';
import { keptSpans } from '../../corpus/cleaning/spans.ts';
import { blankSubjectTags } from '../../corpus/cleaning/subjects.ts';
import { columnCounts } from '../../numeric/sparse.ts';
import { readBody, readRemoved } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { fileOpeningsOf, readingOf } from '../preparation/sentences.ts';

/** A text says what it is about in its opening. */
const OPENING_CHARACTERS = 1000;
const LANGUAGE_CHARACTERS = 300;
const EXTENSION = /\.(?:docx?|xlsx?|pptx?|pdf|txt|rtf|wpd|csv|zip|gif|jpe?g|png|vcf|html?|exe|dat)\b/i;
const FILE_NAME = new RegExp(String.raw`(?<!\S)\S+${EXTENSION.source}`, 'gi');
const SENTENCE_GAP = /[.!?:\n]/;
const CAPITAL = /^\p{Lu}/u;

/** From a row to the passages of its title and of the openings of its cleaned text and its files. */
export function passageReader(
  project: Project,
  { documents, counts, terms }: Corpus,
): (row: number) => Passage[] {
  const { reader, subjectTags } = readingOf(project);
  const frequencies = columnCounts(counts);
  const columnOf = new Map(
    terms.flatMap((stem, term) => (frequencies[term] > 0 ? [[stem, term] as const] : [])),
  );
  const passagesIn = (text: string, language: number, inTitle: boolean): Passage[] => {
    const passages: Passage[] = [];
    const words = reader.words(EXTENSION.test(text) ? text.replace(FILE_NAME, ';') : text, language);
    let last = -1;
    words.forEach(({ stem, spelling, gap }, at) => {
      const term = stem === undefined ? undefined : columnOf.get(stem);
      if (term === undefined) return;
      const joint = last < 0 || at - last > 2 ? '' : jointOf(words, last, at);
      // The stop word in “near-field” or “x-ray” belongs to it.
      const prefix =
        !joint && gap === '-' && at > 0 && words[at - 1].stem === undefined
          ? `${words[at - 1].spelling}-`
          : '';
      const word = {
        term,
        spelling: prefix + spelling,
        joint,
        opens: at === 0 || (gap !== ' ' && SENTENCE_GAP.test(gap)),
      };
      if (joint) passages[passages.length - 1].words.push(word);
      else passages.push({ words: [word], inTitle });
      last = at;
    });
    return passages;
  };
  return (row) => {
    const { title, text } = readBody(project, documents[row]);
    const opening = keptSpans(text.length, readRemoved(project, documents[row]))
      .map(({ start, end }) => text.slice(start, Math.min(end, start + OPENING_CHARACTERS)))
      .join('\n\n')
      .slice(0, OPENING_CHARACTERS);
    const heading = (subjectTags ? blankSubjectTags(title, subjectTags) : title).slice(0, OPENING_CHARACTERS);
    const language = reader.languageOf(`${heading}\n${opening}`.slice(0, LANGUAGE_CHARACTERS));
    const attached = fileOpeningsOf(project, documents[row]).flatMap((file, _, files) => {
      const start = file.text.slice(0, OPENING_CHARACTERS / files.length);
      return passagesIn(start, reader.languageOf(start), false);
    });
    return [...passagesIn(heading, language, true), ...passagesIn(opening, language, false), ...attached];
  };
}

/** What makes one phrase of the first and last word, as in “letter of credit” and “analog-to-digital”, or nothing. */
function jointOf(
  words: { spelling: string; stem?: string; gap: string }[],
  from: number,
  to: number,
): string {
  const second = words[from + 1];
  if (to === from + 1) {
    if (second.gap === ' ') return ' ';
    if (['-', '_', ' & '].includes(second.gap)) return second.gap;
    // After a line break, a capital more often starts something new than it goes on.
    return /^ ?\r?\n$/.test(second.gap) && !CAPITAL.test(second.spelling) ? ' ' : '';
  }
  if (second.gap === '-' && words[to].gap === '-' && second.stem === undefined) return `-${second.spelling}-`;
  if (second.gap !== ' ' || words[to].gap !== ' ') return '';
  if (second.spelling.toLowerCase() === 'of') return ' of ';
  return second.spelling === 'and' && CAPITAL.test(words[from].spelling) && CAPITAL.test(words[to].spelling)
    ? ' and '
    : '';
}
