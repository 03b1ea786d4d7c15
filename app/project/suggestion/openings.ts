import type { Steps } from '../../analysis/steps.ts';
import { type Opening, openingLength } from '../../analysis/suggestion/openings.ts';
import { extendHash } from '../../corpus/text/hashing.ts';
import type { Draft } from '../../protocol/suggestion.ts';
import { readBody } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { readingOf } from '../preparation/sentences.ts';

/** With the stop words between them, stems are seldom further apart. */
const CHARACTERS_PER_STEM = 20;
const ROWS_PER_STEP = 256;

/** Reads a document or a draft as one text, so that it does not matter which of its parts a draft was given in. */
export function openingReader(
  project: Project,
  { documents }: Corpus,
): (parts: Pick<Draft, 'title' | 'text' | 'claims'>) => Opening {
  const { reader, stopped } = readingOf(project);
  const length = openingLength(documents.length);
  return ({ title, text, claims }) => {
    const stems = reader.stems([title, text, claims].join('\n').slice(0, CHARACTERS_PER_STEM * length));
    return Int32Array.from(stems.filter((stem) => !stopped.has(stem)).slice(0, length), hashOf);
  };
}

export function* readOpenings(project: Project, corpus: Corpus): Steps<Opening[]> {
  const read = openingReader(project, corpus);
  const openings: Opening[] = [];
  for (const [row, document] of corpus.documents.entries()) {
    if (row % ROWS_PER_STEP === 0)
      yield { stage: 'Reading the phrases', done: row, total: corpus.documents.length };
    openings.push(read(readBody(project, document)));
  }
  return openings;
}

function hashOf(stem: string): number {
  let hash = 0;
  for (let at = 0; at < stem.length; at++) hash = extendHash(hash, stem.charCodeAt(at));
  return hash;
}
