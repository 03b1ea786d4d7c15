// alternatives = conjunction (OR conjunction)*
// conjunction  = negation (AND? negation)*
// negation     = NOT* chain
// chain        = operand ((w/N | pre/N) operand)*
// operand      = field? (word | quotation | '(' alternatives ')')

import type { Span } from '../protocol/documents.ts';
import { SkeinError } from '../protocol/errors.ts';
import { hasMoreCharacters, MAX_QUERY_CHARACTERS, MAX_QUERY_NESTING } from '../protocol/limits.ts';
import { formatCount } from '../wording/format.ts';
import { problemWithValue } from './attachment-values.ts';
import { QueryError } from './error.ts';
import { type Field, FIELDS, isFilterField, takesValue } from './fields.ts';
import { readPerson } from './phrase.ts';
import { readTokens, type Token } from './tokens.ts';
import { type Gap, type Match, type Pattern, phrasesOf, type Query } from './tree.ts';

type TokenOf<Type extends Token['type']> = Token & { type: Type };

const BEGINS_OPERAND: readonly Token['type'][] = ['pattern', 'field', '('];
const IF_A_WORD = ' To search for it as a word, put it in quotes.';

/** Undefined for a blank query. Throws a `QueryError` for whatever the grammar does not know. */
export function parseQuery(text: string): Query | undefined {
  if (hasMoreCharacters(text, MAX_QUERY_CHARACTERS))
    throw new SkeinError(
      'limit',
      `A search can have at most ${formatCount(MAX_QUERY_CHARACTERS)} characters.`,
    );
  return text.trim() === '' ? undefined : new Parser(text).read();
}

class Parser {
  readonly #text: string;
  readonly #tokens: Token[];
  #at = 0;
  #depth = 0;

  constructor(text: string) {
    this.#text = text;
    this.#tokens = readTokens(text);
  }

  read(): Query {
    if (this.#tokens.length === 0)
      this.#refuse({ start: 0, end: this.#text.length }, 'holds no word to search for.');
    const query = this.#alternatives();
    const stray = this.#take(')');
    return stray ? this.#refuse(stray, 'closes a bracket that was not opened.') : query;
  }

  #alternatives(field?: Field): Query {
    const parts = [this.#conjunction(field)];
    while (this.#take('or')) parts.push(this.#conjunction(field));
    return parts.length === 1 ? parts[0] : { type: 'or', parts };
  }

  #conjunction(field?: Field): Query {
    const parts = [this.#negation(field)];
    while (this.#take('and') ?? this.#nextIs([...BEGINS_OPERAND, 'not'])) parts.push(this.#negation(field));
    return parts.length === 1 ? parts[0] : { type: 'and', parts };
  }

  #negation(field?: Field): Query {
    let negated = false;
    while (this.#take('not')) negated = !negated;
    const part = this.#chain(field);
    return negated ? { type: 'not', part } : part;
  }

  #chain(field?: Field): Query {
    let chain = this.#operand(field);
    let isBegun = false;
    for (let token = this.#take('gap'); token; token = this.#take('gap')) {
      chain = this.#link(chain, token, this.#operand(field), isBegun);
      isBegun = true;
    }
    return chain;
  }

  #link(before: Query, token: TokenOf<'gap'>, after: Query, isBegun: boolean): Match {
    const [left, right] = [before, after].map((side) => this.#asMatch(side, token));
    const field = left.field ?? right.field;
    if (takesValue(field)) this.#refuse(token, `cannot be used with ${field}:.`);
    if (left.field !== right.field)
      this.#refuse(token, `needs both sides in one field, as in ${field}:(a w/5 b).`);
    const first = linksOf(left.pattern, token.gap, isBegun);
    const second = linksOf(right.pattern, token.gap, false);
    const parts = [...first.parts, ...second.parts];
    return {
      ...left,
      pattern: { type: 'proximity', parts, gaps: [...first.gaps, token.gap, ...second.gaps] },
    };
  }

  /** Only what has a place in the text can be near something else. */
  #asMatch(query: Query, gap: Token): Match {
    if (query.type === 'match') return query;
    if (query.type !== 'or')
      this.#refuse(gap, 'takes a word, a phrase in quotes, or brackets with only OR in them, on each side.');
    const matches = query.parts.map((part) => this.#asMatch(part, gap));
    if (matches.some(({ field }) => field !== matches[0].field))
      this.#refuse(gap, 'needs all of its words in one field.');
    return { ...matches[0], pattern: { type: 'any', parts: matches.map(({ pattern }) => pattern) } };
  }

  #operand(outerField?: Field): Query {
    const label = this.#take('field');
    if (label && (outerField ?? this.#nextIs(['field'])))
      this.#refuse(label, outerField ? `stands inside ${outerField}:(…).` : 'needs a word after it.');
    const field = label?.field ?? outerField;
    const word = this.#take('pattern');
    if (word) return { type: 'match', field, pattern: field ? this.#valueOf(field, word) : word.pattern };
    const opening = this.#take('(') ?? this.#refuseMissingOperand();
    if (++this.#depth > MAX_QUERY_NESTING)
      this.#refuse(opening, `is inside more than ${MAX_QUERY_NESTING} brackets.`);
    const inner = this.#alternatives(field);
    this.#depth--;
    return this.#take(')') ? inner : this.#refuse(opening, 'opens a bracket that is not closed.');
  }

  /** A list, or a name with a comma, would be searched for only as far as its first separator. */
  #valueOf(field: Field, { pattern, ...place }: TokenOf<'pattern'>): Pattern {
    const { roles } = FIELDS[field];
    const problem = problemWithValue(field, phrasesOf(pattern)[0].text);
    if (problem && pattern.type !== 'phrase') this.#refuse(place, problem);
    if (pattern.type !== 'phrase' || !(roles || takesValue(field))) return pattern;
    const isName =
      (roles ?? isFilterField(field)) &&
      /\p{Quotation_Mark}/u.test(this.#text[place.start]) &&
      !/;|@.*,/.test(pattern.text);
    if (/[,;]/.test(pattern.text) && !isName)
      this.#refuse(
        place,
        `has a separator. Write ${field}:(a OR b) for several, and put one name in quotes.`,
      );
    if (problem) this.#refuse(place, problem);
    return roles ? readPerson(pattern, (fault) => this.#refuse(place, fault)) : pattern;
  }

  #refuseMissingOperand(): never {
    const next = this.#tokens.at(this.#at);
    const previous = this.#at > 0 ? this.#tokens[this.#at - 1] : undefined;
    const hint = ({ type }: Token): string => (['and', 'or', 'not'].includes(type) ? IF_A_WORD : '');
    if (previous && (previous.type !== '(' || !next || next.type === ')'))
      this.#refuse(previous, `needs a word after it.${hint(previous)}`);
    const first = this.#tokens[this.#at];
    if (first.type === ')') this.#refuse(first, 'closes a bracket that was not opened.');
    this.#refuse(first, `needs a word before it.${hint(first)}`);
  }

  #nextIs(types: readonly Token['type'][]): boolean {
    return this.#at < this.#tokens.length && types.includes(this.#tokens[this.#at].type);
  }

  #take<Type extends Token['type']>(type: Type): TokenOf<Type> | undefined {
    return this.#nextIs([type]) ? (this.#tokens[this.#at++] as TokenOf<Type>) : undefined;
  }

  #refuse(place: Span, problem: string): never {
    throw new QueryError(this.#text, place, problem);
  }
}

/** What a pattern adds to a chain. Brackets change nothing in a chain that keeps its order throughout. */
function linksOf(pattern: Pattern, gap: Gap, isBegun: boolean): { parts: Pattern[]; gaps: Gap[] } {
  const isOpen =
    pattern.type === 'proximity' && (isBegun || [gap, ...pattern.gaps].every(({ ordered }) => ordered));
  return isOpen ? pattern : { parts: [pattern], gaps: [] };
}
