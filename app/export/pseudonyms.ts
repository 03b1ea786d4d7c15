import type { PersonRow } from '../protocol/people.ts';

type Person = Pick<PersonRow, 'id' | 'name' | 'address' | 'kind'>;

/** How people appear in something that is handed over. */
export interface Naming {
  person(person: Pick<Person, 'id' | 'name' | 'address'>): { name: string; address: string };
  /** Any text that may mention them: a title, a keyword, a note. */
  text(text: string): string;
}

export const REAL_NAMES: Naming = {
  person: ({ name, address }) => ({ name, address }),
  text: (text) => text,
};

const WORD = /[\p{L}\p{M}]+/gu;
/** Anything with an @, or else a word. “Don’t” is one word, and “Don’s” two. */
const MENTION = /(?<![^\s<(,;:"])[^\s<>(),;:"@]*@[^\s<>(),;:"]*|[\p{L}\p{M}]+(?:['’]t(?!\p{L}))?/gu;
/** What may stand between a first name and a surname. */
const WITHIN_A_NAME = /^[,._]?\s*(?:\p{L}\.? )?$/u;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const HIDDEN_NAME = '[name]';
const HIDDEN_ADDRESS = '[address]';
const LONGEST_UNSPACED_NAME = 12;

function wordsOf(text: string): string[] {
  return (text.toLowerCase().match(WORD) ?? []).filter(({ length }) => length > 1);
}

/**
 * Numbers people in the order given, and hides their names and addresses in running text.
 * A name that the `samples` mostly write in lower case, such as “Price”, is hidden only beside the rest of the name.
 */
export function createPseudonyms(people: Person[], spellings: Person[], samples: Iterable<string>): Naming {
  // A company that applies for a patent is not a person.
  const hidden = ({ kind, address }: Person): boolean => kind !== 'organisation' || address !== '';
  const pseudonyms = new Map(people.filter(hidden).map(({ id }, at) => [id, `Person ${at + 1}`]));
  const known = new Map<string, string>();
  const nameWords = new Set<string>();
  for (const { id, name, address, kind } of [...people, ...spellings]) {
    const pseudonym = pseudonyms.get(id);
    if (pseudonym === undefined) continue;
    known.set(address, pseudonym);
    if (kind !== 'person') continue;
    const words = wordsOf(name.split(/[@/(]/)[0]);
    if (words.length > 1)
      for (const pair of [
        [words[0], words.at(-1)],
        [words.at(-1), words[0]],
      ])
        known.set(pair.join(' '), pseudonym);
    for (const word of [...words, ...wordsOf(address.split('@')[0]), words.join('')]) nameWords.add(word);
  }
  for (const word of ordinaryWords(nameWords, samples)) nameWords.delete(word);
  const open = new Set(people.filter((person) => !hidden(person)).map(({ id }) => id));
  return {
    person: ({ id, name }) => ({
      name: open.has(id) ? name : (pseudonyms.get(id) ?? HIDDEN_NAME),
      address: '',
    }),
    text: (text) => conceal(text, known, nameWords),
  };
}

function ordinaryWords(candidates: Set<string>, samples: Iterable<string>): string[] {
  const lowerCaseLead = new Map<string, number>();
  for (const sample of samples) {
    // Only words between spaces: an address or a path spells every name in lower case.
    for (const [written] of sample.matchAll(/(?<= )[\p{Lu}\p{Ll}]\p{Ll}+(?= )/gu)) {
      const word = written.toLowerCase();
      if (candidates.has(word))
        lowerCaseLead.set(word, (lowerCaseLead.get(word) ?? 0) + (written === word ? 2 : -1));
    }
  }
  return [...lowerCaseLead].filter(([, lead]) => lead > 2).map(([word]) => word);
}

function conceal(text: string, known: Map<string, string>, nameWords: Set<string>): string {
  const mentions = [...text.matchAll(MENTION)];
  const pieces: string[] = [];
  let end = 0;
  mentions.forEach(({ 0: written, index }, at) => {
    if (index < end) return;
    const word = written.toLowerCase();
    const next = mentions.slice(at + 1, at + 3).find(({ 0: other }) => other.length > 1);
    const isBeside = next && WITHIN_A_NAME.test(text.slice(index + written.length, next.index));
    const fullName = isBeside ? known.get(`${word} ${next[0].toLowerCase()}`) : undefined;
    pieces.push(text.slice(end, index));
    if (written.includes('@')) pieces.push(known.get(word.replace(/\.$/, '')) ?? HIDDEN_ADDRESS);
    else pieces.push(fullName ?? (holdsName(word, nameWords) ? HIDDEN_NAME : written));
    end = next && fullName ? next.index + next[0].length : index + written.length;
  });
  return pieces.join('') + text.slice(end);
}

/** Without spaces, a name may stand anywhere in a run of letters. */
function holdsName(word: string, nameWords: Set<string>): boolean {
  if (!UNSPACED.test(word)) return nameWords.has(word);
  for (let start = 0; start < word.length; start++) {
    for (let length = 2; length <= LONGEST_UNSPACED_NAME; length++) {
      if (nameWords.has(word.slice(start, start + length))) return true;
    }
  }
  return false;
}
