import { SkeinError } from '../../protocol/errors.ts';
import { parsePublication } from '../../protocol/publications.ts';
import { WORD } from './words.ts';

export interface Phrase {
  words: string[];
  /** The last word may go on. */
  prefix: boolean;
}

export interface Query {
  /** An FTS5 expression in which all of the user's text is quoted. */
  match: string;
  /** FTS5 has no NOT that stands alone, so the query may ask for all that does not match. */
  negated: boolean;
  /** What to highlight. */
  phrases: Phrase[];
}

const TOKEN = /["“”„][^"“”„]*["“”„]?\*?|[()]|-(?=[^\s-])|[^\s()"“”„]+/g;
/** Stays within the depth that FTS5 allows an expression. */
const MOST_TOKENS = 200;
/** “in 2001” is no Indian patent. */
const SHORTEST_PATENT_NUMBER = 5;

/** Reads what an analyst typed, forgiving open quotes and brackets. Undefined where it holds no word. */
export function parseQuery(text: string): Query | undefined {
  const tokens: string[] = text.match(TOKEN) ?? [];
  if (tokens.length > MOST_TOKENS)
    throw new SkeinError('limit', `A search can have at most ${MOST_TOKENS} terms.`);
  const parts: (Query | undefined)[] = [];
  while (tokens.length > 0) parts.push(readGroup(tokens));
  return anyOf([allOf(parts), ...patentNumbersIn(text).map(readPhrase)]);
}

/** How the index has a query such as `US 6,328,697 B1`. PatentsView's ids name no office. */
function patentNumbersIn(query: string): string[] {
  const found = parsePublication(/^[\d, ]+$/.test(query) && query.includes(',') ? `US${query}` : query);
  if (!found || found.number.length < SHORTEST_PATENT_NUMBER) return [];
  return [found.office + found.number, ...(found.office === 'US' ? [found.number] : [])];
}

/** Consumes tokens up to and including the next closing bracket. */
function readGroup(tokens: string[]): Query | undefined {
  const alternatives: (Query | undefined)[][] = [[]];
  let negate = false;
  for (let token = tokens.shift(); token !== undefined && token !== ')'; token = tokens.shift()) {
    if (token === 'OR') alternatives.push([]);
    else if (token === 'NOT' || token === '-') negate = !negate;
    else if (token !== 'AND') {
      const part = token === '(' ? readGroup(tokens) : readPhrase(token);
      alternatives[alternatives.length - 1].push(part && negate ? { ...opposite(part), phrases: [] } : part);
      negate = false;
    }
  }
  return anyOf(alternatives.map(allOf));
}

function readPhrase(token: string): Query | undefined {
  const words = token.match(WORD);
  if (!words) return undefined;
  const prefix = /\*["“”„]?$/.test(token);
  return { match: `"${words.join(' ')}"${prefix ? '*' : ''}`, negated: false, phrases: [{ words, prefix }] };
}

function opposite(query: Query): Query {
  return { ...query, negated: !query.negated };
}

function allOf(candidates: (Query | undefined)[]): Query | undefined {
  const parts = candidates.filter((part) => part !== undefined);
  if (parts.length <= 1) return parts[0];
  const joined = (negated: boolean, operator: string): string =>
    parts
      .filter((part) => part.negated === negated)
      .map(({ match }) => `(${match})`)
      .join(operator);
  const [wanted, unwanted] = [joined(false, ' AND '), joined(true, ' OR ')];
  const phrases = parts.flatMap((part) => part.phrases);
  if (!wanted) return { match: unwanted, negated: true, phrases };
  return { match: unwanted ? `(${wanted}) NOT (${unwanted})` : wanted, negated: false, phrases };
}

/** By De Morgan's law. */
function anyOf(candidates: (Query | undefined)[]): Query | undefined {
  const none = allOf(candidates.map((part) => part && opposite(part)));
  return none && opposite(none);
}
