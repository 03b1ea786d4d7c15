// What a node could be called: the words and phrases of a sample of its documents, by how well each marks it.

import type { TermShares } from './keywords.ts';
import { findPhrases, type Passage, type Phrase, spellPhrase } from './phrases.ts';

export interface NamePart {
  text: string;
  terms: number[];
  /** Of the node's documents that have it. For a phrase it is estimated. */
  share: number;
  /** Cohen's kappa between the node's documents and those that have it. */
  fit: number;
  /** The fit, weighed by how much such words tell a reader. */
  score: number;
  /** From 0 to 1. It is low for a word that tells a reader little, such as a first name. */
  telling: number;
}

/** The words in the names of the corpus's people, in lower case. */
export interface PersonNames {
  given: ReadonlySet<string>;
  family: ReadonlySet<string>;
}

const SPELLED = 20;
const WEIGHTS = {
  byLength: [1, 1.9, 2.1, 2],
  /** Added for a phrase that stands in the title wherever it stands. */
  title: 1,
  fragment: 0.4,
  givenName: 0.1,
  person: 0.4,
  vague: 0.6,
};
const GENERAL_TELLING = 0.15;
/** Of a phrase's documents that go on with the same word: from where it counts for less, to where it is a fragment. */
const FRAGMENT_SHARES = { from: 0.2, to: 0.7 };
/** Someone who stands in this share of the titles is a subject, and no mere correspondent. */
const SUBJECT_SHARE = 0.3;
/** English adverbs and participles, which say little at the end of a name, and scraps of two letters. */
const SAYS_LITTLE = /(?<!\p{L})\p{Ll}{3,}(?:(?<!pp|mb|mi)ly|(?<!e)ed)$|^[A-Za-z]{2}$/u;
/** English words that fit any subject, and so name none when they stand alone. */
const GENERAL = new Set(
  `new old good great day week month year time today tomorrow date people work info information question comment
  discuss discussion revised update change file document attachment link list number name message note item issue
  summary reminder request report form copy bring take need call`.split(/\s+/),
);

/** The best first. */
export function rankNameParts(
  node: TermShares,
  sample: Passage[][],
  usual: readonly string[],
  people: PersonNames,
): NamePart[] {
  const phrases = findPhrases(sample, (term) => node.common.has(term));
  const rated = [...phrases.values()].map((phrase) => {
    const { terms, documents, titles, continued } = phrase;
    const { share, fit } = measure(phrase, phrases, node, sample.length);
    const weight =
      WEIGHTS.byLength[terms.length - 1] *
      (1 + (WEIGHTS.title * titles) / (documents + 1)) *
      weighFragment(continued / documents) *
      // What is seldom in an opening is in footers and quotations, or is mentioned in passing.
      Math.sqrt(Math.min(1, documents / sample.length / share));
    return { phrase, share, fit, score: fit * weight };
  });
  return rated
    .sort((a, b) => b.score - a.score)
    .slice(0, SPELLED)
    .map(({ phrase, share, fit, score }) => {
      const { text, share: spelled } = spellPhrase(phrase, usual);
      const isSubject = phrase.titles >= SUBJECT_SHARE * phrase.documents;
      const person = weighPerson(text, people, isSubject);
      const isGeneral = GENERAL.has(text) || GENERAL.has(text.replace(/s$/, ''));
      const weight = person * (isGeneral || SAYS_LITTLE.test(text) ? WEIGHTS.vague : 1) * Math.sqrt(spelled);
      const telling = isGeneral ? GENERAL_TELLING : person;
      return { text, terms: phrase.terms, share: share * spelled, fit, score: score * weight, telling };
    })
    .sort((a, b) => b.score - a.score);
}

function measure(
  { terms, documents }: Phrase,
  phrases: Map<string, Phrase>,
  { common, size, others }: TermShares,
  sampled: number,
): { share: number; fit: number } {
  const words = terms.flatMap((term) => {
    const shares = common.get(term);
    return shares ? { ...shares, documents: phrases.get(String(term))?.documents ?? documents } : [];
  });
  // A small sample flatters a phrase, so part of a document is taken off unless all were read.
  const seen = terms.length > 1 ? documents - (1 - sampled / size) : documents;
  const bound = Math.min(...words.map((word) => (word.inside * seen) / word.documents));
  const share = terms.length > 1 ? Math.min(bound, (bound + seen / sampled) / 2) : bound;
  // Phrases are not counted outside the node. Their words depend on each other, so all but the best count half.
  const [best, ...rest] = words.map(({ inside, outside }) => inside / outside).sort((a, b) => b - a);
  const ratio = rest.reduce((product, further) => product * Math.sqrt(Math.max(1, further)), best);
  const holders = share * size + (share / ratio) * others;
  // One more document is assumed outside, so that a node that holds them all is named too.
  const byChance = (size * holders) / (size + others + 1);
  return { share, fit: Math.max(0, share * size - byChance) / ((size + holders) / 2 - byChance) };
}

function weighFragment(continued: number): number {
  const { from, to } = FRAGMENT_SHARES;
  return 1 - (1 - WEIGHTS.fragment) * Math.min(1, Math.max(0, (continued - from) / (to - from)));
}

function weighPerson(text: string, { given, family }: PersonNames, isSubject: boolean): number {
  if (!/^\p{Lu}\p{Ll}/u.test(text)) return 1;
  const [first, ...rest] = text.toLowerCase().split(' ');
  if (rest.length === 0 && given.has(first)) return WEIGHTS.givenName * (isSubject ? 2 : 1);
  const isPerson = rest.length === 0 ? family.has(first) : given.has(first) && family.has(rest[0]);
  return isPerson && !isSubject ? WEIGHTS.person : 1;
}
