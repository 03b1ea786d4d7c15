import type { Passages, Word } from '../../analysis/topics/names.ts';
import { keptSpans } from '../../corpus/cleaning/spans.ts';
import { blankSubjectTags } from '../../corpus/cleaning/subjects.ts';
import { columnCounts } from '../../numeric/sparse.ts';
import { readBody, readRemoved } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { readingOf } from '../preparation/sentences.ts';

/** A text says what it is about in its opening. */
const OPENING_CHARACTERS = 1200;
const LANGUAGE_CHARACTERS = 300;

/** From a row to the passages of its title and of the opening of its cleaned text. */
export function passageReader(
  project: Project,
  { documents, counts, terms }: Corpus,
): (row: number) => Passages {
  const { reader, subjectTags } = readingOf(project);
  const frequencies = columnCounts(counts);
  const columnOf = new Map(
    terms.flatMap((stem, term) => (frequencies[term] > 0 ? [[stem, term] as const] : [])),
  );
  return (row) => {
    const { title, text } = readBody(project, documents[row]);
    const kept = keptSpans(text.length, readRemoved(project, documents[row]));
    const opening = [
      subjectTags ? blankSubjectTags(title, subjectTags) : title,
      ...kept.map(({ start, end }) => text.slice(start, end)),
    ]
      .join('\n\n')
      .slice(0, OPENING_CHARACTERS);
    const passages: Word[][] = [[]];
    const language = reader.languageOf(opening.slice(0, LANGUAGE_CHARACTERS));
    for (const { stem, spelling, adjoins } of reader.words(opening, language)) {
      const term = columnOf.get(stem ?? '');
      if ((term === undefined || !adjoins) && passages[passages.length - 1].length > 0) passages.push([]);
      if (term !== undefined) passages[passages.length - 1].push({ term, spelling });
    }
    return passages;
  };
}
