import { SkeinError } from '../../protocol/errors.ts';
import type { Expansions } from '../../protocol/searches.ts';
import { expandableWords, isTickedAtFirst, withChosenWords } from '../../query/rewrite.ts';
import { fold } from '../../query/words.ts';
import { formatCount } from '../../wording/format.ts';
import { withProject } from '../open-project.ts';
import type { Flags } from '../options.ts';
import { formatTable, print } from '../output.ts';
import { readFilter } from '../selecting.ts';

interface Expanded {
  term: string;
  words: (Expansions['words'][number] & { ticked: boolean })[];
  unlisted: number;
}

function describeExpanded({ term, words, unlisted }: Expanded): string {
  const rows = words.map(({ word, documents, ticked }) => [`${ticked ? '[x]' : '[ ]'} ${word}`, documents]);
  const more = `\nNot listed, and left out once you leave one of these: ${formatCount(unlisted, 'rarer word')}.`;
  return formatTable([term, 'Documents'], rows) + (unlisted > 0 ? more : '');
}

/** `search --expand`. */
export async function searchExpansions(
  path: string,
  query: string,
  flags: Flags & { tick?: string[]; leave?: string[] },
): Promise<void> {
  const terms = expandableWords(query).map(({ term }) => term);
  if (terms.length === 0)
    throw new SkeinError(
      'usage',
      '--expand needs a query with a wildcard, or a word of three letters or more.',
    );
  const [tick, leave] = [flags.tick, flags.leave].map((words = []) => words.map(fold));
  const result = await withProject(path, async (project) => {
    const filter = await readFilter(project, flags);
    const chosen = new Map<number, string[]>();
    const expanded: Expanded[] = [];
    for (const [place, term] of terms.entries()) {
      const found = await project.call('searches.expansions', { query, word: place, filter });
      const words = found.words.map(({ word, documents }) => ({
        ...{ word, documents },
        ticked: !leave.includes(word) && (tick.includes(word) || isTickedAtFirst(term, word)),
      }));
      if (words.some(({ word, ticked }) => ticked !== isTickedAtFirst(term, word)))
        chosen.set(
          place,
          words.filter(({ ticked }) => ticked).map(({ word }) => word),
        );
      expanded.push({ term, words, unlisted: found.unlisted });
    }
    const listed = new Set(expanded.flatMap(({ words }) => words.map(({ word }) => word)));
    const unknown = [...tick, ...leave].find((word) => !listed.has(word));
    if (unknown !== undefined)
      throw new SkeinError(
        'input',
        `“${unknown}” is not among the words that --expand lists for this query.`,
      );
    return { query: withChosenWords(query, chosen), terms: expanded };
  });
  print(flags, result, () => [...result.terms.map(describeExpanded), `Query: ${result.query}`].join('\n\n'));
}
