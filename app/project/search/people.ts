import { displayName } from '../../corpus/people/names.ts';
import { findInText } from '../../query/find-in-text.ts';
import { type Pattern, phrasesOf } from '../../query/tree.ts';
import { matcherOf, prefixOf } from '../../query/wildcards.ts';
import { fold } from '../../query/words.ts';
import type { Project } from '../../store/project.ts';
import {
  readGivenNames,
  readSpellingsOf,
  type Spelling,
  withOtherSpellings,
} from '../../store/search/lookups.ts';
import { WordIndex } from '../../store/search/word-index.ts';

/** A name stands for a person, under every address. A domain stands only for the addresses in it. */
type MatchLevel = 'person' | 'address' | undefined;

const MIDDLE_INITIAL = /(?<=\S) \p{L}\.?(?= )/gu;

/** The spellings that a name or an address stands for. */
export function findParties(project: Project, pattern: Pattern): number[] {
  const spellings = [...candidatesFor(project, pattern), ...readGivenNames(project)];
  const byReach = Map.groupBy(spellings, (spelling) => reachOf(pattern, spelling));
  const parties = (reach: MatchLevel): number[] => byReach.get(reach)?.map(({ party }) => party) ?? [];
  return [...withOtherSpellings(project, parties('person')), ...parties('address')];
}

export function findPartiesAtDomain(project: Project, pattern: Pattern): number[] {
  const tests = phrasesOf(pattern).map(({ text }) => domainMatcher(text.slice(text.lastIndexOf('@') + 1)));
  return candidatesFor(project, pattern)
    .filter(({ address }) => tests.some((fits) => fits(splitAddress(address).domain)))
    .map(({ party }) => party);
}

/** Whatever matches holds the first word of one of the phrases. */
function candidatesFor(project: Project, pattern: Pattern): Spelling[] {
  const index = new WordIndex(project, 'party_search');
  const firstWords = phrasesOf(pattern).map((phrase) => ({ ...phrase, terms: phrase.terms.slice(0, 1) }));
  return readSpellingsOf(
    project,
    firstWords.flatMap((word) => index.find(word)),
  );
}

function reachOf(pattern: Pattern, { name, address }: Spelling): MatchLevel {
  const { mailbox, domain } = splitAddress(address);
  if (pattern.type === 'phrase' && pattern.text.includes('@')) {
    // Its words alone would find mary.ann@example.org for ann@example.org.
    const wanted = splitAddress(pattern.text);
    if (!domainMatcher(wanted.domain || '*')(domain)) return undefined;
    if (wanted.mailbox === '') return 'address';
    return matcherOf(wanted.mailbox)(mailbox) ? 'person' : undefined;
  }
  const isIn = (text: string): boolean => {
    // Most texts lack the first word, which is much quicker to see.
    const folded = fold(text);
    const mayBeIn = phrasesOf(pattern).some(({ terms }) => folded.includes(prefixOf(terms[0])));
    return mayBeIn && findInText(text, [pattern]).length > 0;
  };
  // An address that stands as a name would bring its domain along.
  const written = name.replace(/@\S*/g, '');
  const shown = displayName(written);
  const forms = [written, shown, shown.replace(MIDDLE_INITIAL, ''), mailbox];
  // The name twice over holds it surname first.
  if (phrasesOf(pattern).some(({ text }) => text.includes(','))) forms.push(`${shown}, ${shown}`);
  if (forms.some(isIn)) return 'person';
  return isIn(address) || isIn(name) ? 'address' : undefined;
}

function splitAddress(address: string): { mailbox: string; domain: string } {
  const [mailbox, ...rest] = fold(address).split('@');
  return { mailbox, domain: rest.at(-1) ?? '' };
}

/** `example.org` takes in its subdomains, and `example` any domain with that part. */
function domainMatcher(typed: string): (domain: string) => boolean {
  const wanted = fold(typed)
    .replaceAll('!', '*')
    .replace(/^\*?\.|[.,;]$/g, '');
  const fits = matcherOf(wanted);
  return (domain) =>
    domain
      .split('.')
      .some((part, at, parts) => fits(wanted.includes('.') ? parts.slice(at).join('.') : part));
}
