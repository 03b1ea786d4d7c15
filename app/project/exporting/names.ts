import type { Cleared, Gate } from '../../export/gate.ts';
import { wordsOf } from '../../query/words.ts';
import { joinName, OWN_NAMES } from '../../wording/own-names.ts';

/** What Skein calls a node of the tree. */
interface Described {
  name: string;
  keywords: string[];
}

const partsOf = (name: string): string[] => (name === '' ? [] : name.split(', '));

/** The words and phrases that a node's name and keywords take from documents. */
export function quotedBy({ name, keywords }: Described): Set<string> {
  return new Set([...partsOf(name), ...keywords]).difference(OWN_NAMES);
}

/** Deletes the words and phrases that the document holds. */
export function deleteFound(
  wanted: Set<string>[],
  { title, text, claims }: Record<'title' | 'text' | 'claims', string>,
): void {
  const words = wordsOf(`${title}\n${text}\n${claims}`);
  const [held, line] = [new Set(words), ` ${words.join(' ')} `];
  for (const phrases of wanted)
    for (const phrase of phrases) {
      const parts = wordsOf(phrase);
      if (parts.every((word) => held.has(word)) && line.includes(` ${parts.join(' ')} `))
        phrases.delete(phrase);
    }
}

/** Without what is `missing` from the scope or may name a person. Keywords take the place of such parts of the name. */
export function clearNode(
  gate: Gate,
  cluster: number,
  node: Described,
  missing: ReadonlySet<string> = new Set(),
  mostKeywords = Infinity,
): { name: Cleared; keywords: Cleared[] } {
  const clear = (words: string): Cleared[] => {
    if (OWN_NAMES.has(words)) return [gate.own(words)];
    const shown = missing.has(words) ? undefined : gate.keyword(cluster, words);
    return shown ? [shown] : [];
  };
  const keywords: Cleared[] = [];
  for (const word of node.keywords) if (keywords.length < mostKeywords) keywords.push(...clear(word));
  const parts = partsOf(node.name);
  const shown = parts.flatMap(clear);
  const said = new Set(shown.flatMap(wordsOf));
  const further = keywords.filter((keyword) => !wordsOf(keyword).every((word) => said.has(word)));
  return { name: gate.own(joinName([...shown, ...further].slice(0, parts.length))), keywords };
}
