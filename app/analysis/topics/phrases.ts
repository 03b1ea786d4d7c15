// The words and phrases that several documents of a sample have.

export interface Word {
  term: number;
  spelling: string;
  /** What joins it to the word before: a space, a hyphen or “ of ”. */
  joint: string;
  /** It opens a sentence or a line, so its capital says nothing. */
  opens: boolean;
}

/** A stretch of words that no punctuation or stop word interrupts. */
export interface Passage {
  words: Word[];
  inTitle: boolean;
}

export interface Phrase {
  terms: number[];
  /** How many of the sample have it, and how many have it in their title. */
  documents: number;
  titles: number;
  /** The most documents in which one and the same further word stands beside it. */
  continued: number;
  uses: Use[];
}

interface Use {
  document: number;
  passage: Passage;
  start: number;
}

const MOST_WORDS = 4;
/** Headings have capitals that a phrase does not, so this share of uses in lower case settles it. */
const LOWER_CASE_SHARE = 0.25;
/** Hasty writers leave an abbreviation in lower case, so this share of uses in capitals settles it. */
const ABBREVIATION = { letters: 4, share: 0.3 };

/** By their terms, joined with commas. Only terms that `isWanted` take part. */
export function findPhrases(sample: Passage[][], isWanted: (term: number) => boolean): Map<string, Phrase> {
  const phrases = new Map<string, Phrase>();
  const extend = (before: number[], shorter: Use[]): void => {
    const byNext = Map.groupBy(
      shorter,
      ({ passage, start }) => passage.words.at(start + before.length)?.term,
    );
    for (const [term, uses] of byNext) {
      if (term === undefined || !isWanted(term) || before.includes(term)) continue;
      const documents = countDocuments(uses);
      if (documents < 2 && before.length > 0) continue;
      const terms = [...before, term];
      const titles = countDocuments(uses.filter(({ passage }) => passage.inTitle));
      phrases.set(terms.join(), { terms, documents, titles, continued: 0, uses });
      if (terms.length <= MOST_WORDS && documents > 1) extend(terms, uses);
    }
  };
  const starts: Use[] = [];
  sample.forEach((passages, document) => {
    for (const passage of passages)
      passage.words.forEach(({ term }, start) => {
        if (isWanted(term)) starts.push({ document, passage, start });
      });
  });
  extend([], starts);
  for (const [key, { terms, documents }] of phrases) {
    if (terms.length === 1) continue;
    for (const part of [terms.slice(1), terms.slice(0, -1)]) {
      const shorter = phrases.get(part.join());
      if (shorter) shorter.continued = Math.max(shorter.continued, documents);
    }
    if (terms.length > MOST_WORDS) phrases.delete(key);
  }
  return phrases;
}

function countDocuments(uses: { document: number }[]): number {
  return uses.reduce((count, { document }, at) => count + Number(document !== uses[at - 1]?.document), 0);
}

/**
 * Its commonest form, in the case that it has within sentences, and the share of its documents that have this form or
 * its plural. `usual` has the corpus's spelling of each term.
 */
export function spellPhrase(
  { terms, uses, documents }: Phrase,
  usual: readonly string[],
): { text: string; share: number } {
  const written = uses.map((use) => {
    const words = use.passage.words.slice(use.start, use.start + terms.length);
    const spell = (form: (word: Word) => string): string =>
      words.reduce((text, word) => text + (text && word.joint) + form(word), '');
    const lower = spell(({ spelling }) => spelling).toLowerCase();
    return { document: use.document, words, spell, lower, telling: !use.passage.inTitle && !words[0].opens };
  });
  const akin = commonest(written, ({ lower }) => lower.replace(/s$/, '').replaceAll('-', ' '));
  const alike = commonest(akin, ({ lower }) => lower);
  const [{ lower }, share] = [alike[0], countDocuments(akin) / documents];
  const telling = alike.filter((use) => use.telling);
  const evidence = telling.length > 0 ? telling : alike;
  const inCapitals = evidence.filter(({ words }) => words[0].spelling === lower.toUpperCase()).length;
  if (
    lower.length <= ABBREVIATION.letters &&
    telling.length > 0 &&
    inCapitals >= ABBREVIATION.share * telling.length
  )
    return { text: lower.toUpperCase(), share };
  const texts = evidence.map(({ spell }) => spell((word) => calm(word, usual[word.term])));
  const isLower =
    texts.filter((text) => text === lower).length >= LOWER_CASE_SHARE * texts.length ||
    (telling.length === 0 && terms.every((term) => usual[term] === usual[term].toLowerCase()));
  return { text: isLower ? lower : commonest(texts, (text) => text)[0], share };
}

/** A word in capitals takes the case that the corpus gives its stem. */
function calm({ spelling }: Word, usual: string): string {
  if (spelling !== spelling.toUpperCase() || /^.\p{Lu}/u.test(usual)) return spelling;
  if (spelling.length <= 3 && usual.length <= 3) return spelling;
  const lower = spelling.toLowerCase();
  return usual === usual.toLowerCase() ? lower : spelling[0] + lower.slice(1);
}

function commonest<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return [...Map.groupBy(items, keyOf).values()].reduce((best, alike) =>
    alike.length > best.length ? alike : best,
  );
}
