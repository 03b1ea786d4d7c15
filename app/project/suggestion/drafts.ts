import { hash } from 'node:crypto';
import { basename } from 'node:path';
import { readDraftFile } from '../../corpus/loose/draft.ts';
import { readQueries } from '../../corpus/tables/queries.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { hasMoreCharacters, MAX_DRAFT_CHARACTERS } from '../../protocol/limits.ts';
import type { Draft, DraftSource, suggestionJobs } from '../../protocol/suggestion.ts';
import { formatCount } from '../../wording/format.ts';
import type { Job } from '../context.ts';

export function digestOfDraft({ title, text, claims }: Draft): string {
  return hash('sha256', JSON.stringify([title, text, claims]));
}

/** By which a draft that was added to the project is known again. */
export function fingerprintOfDraft(draft: Draft): string {
  return `draft ${digestOfDraft(draft)}`;
}

export async function readDrafts(source: DraftSource): Promise<Draft[]> {
  const drafts = await readGiven(source);
  const long = drafts.find(({ title, text, claims }) =>
    hasMoreCharacters(title + text + claims, MAX_DRAFT_CHARACTERS),
  );
  if (long)
    throw new SkeinError(
      'limit',
      `The text “${long.id}” is longer than ${formatCount(MAX_DRAFT_CHARACTERS, 'character')}.`,
    );
  return drafts;
}

export const readDraft: Job<typeof suggestionJobs, 'readDraft'> = async (_, source) =>
  (await readDrafts(source))[0].text;

async function readGiven({ textFile, queries, draft }: DraftSource): Promise<Draft[]> {
  if ([textFile, queries, draft].filter(Boolean).length === 1) {
    if (draft) return [draft];
    if (textFile)
      return [
        { id: basename(textFile), title: '', text: await readDraftFile(textFile), claims: '', family: '' },
      ];
    if (queries) {
      const rows = await readQueries(queries);
      if (rows.length > 0) return rows;
      throw new SkeinError('input', `${queries} has no rows under its heading.`);
    }
  }
  throw new SkeinError('usage', 'Give the new text as either a text file or a table of queries.', {
    settings: [{ name: 'textFile' }, { name: 'queries' }],
  });
}
