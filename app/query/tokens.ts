import type { Span } from '../protocol/documents.ts';
import { MAX_WORD_DISTANCE } from '../protocol/limits.ts';
import { QueryError } from './error.ts';
import { type Field, FIELD_NAMES, isField } from './fields.ts';
import { FOREIGN_FIELD, FOREIGN_SYNTAX, OR_QUOTE, PLAIN, QUOTES } from './foreign-syntax.ts';
import { isPasted } from './pasted.ts';
import { REPLY_PREFIX } from './reply-prefixes.ts';
import { patentNumbersIn, SPACED_PATENT_NUMBER } from './patent-numbers.ts';
import { readPhrase, readSentence, type Refuse } from './phrase.ts';
import type { Gap, Pattern } from './tree.ts';
import { matcherOf } from './wildcards.ts';

type Meaning =
  | { type: '(' | ')' | 'and' | 'or' | 'not' }
  | { type: 'gap'; gap: Gap }
  | { type: 'field'; field: Field }
  | { type: 'pattern'; pattern: Pattern };

export type Token = Meaning & Span;

interface Context {
  refuse: Refuse;
  /** What follows the token. */
  rest: string;
  previous: Token | undefined;
}

/** `skip` passes over the text; undefined leaves it to the next rule. */
type Rule = [RegExp, (match: RegExpExecArray, context: Context) => Meaning | 'skip' | undefined];

const sticky = (source: string): RegExp => new RegExp(source, 'iuy');
const whole = (source: string): RegExp => sticky(`(?:${source})(?!${PLAIN})`);
const found = (pattern: Pattern | undefined): Meaning | undefined => pattern && { type: 'pattern', pattern };

const refusal = (pattern: RegExp, problem: string): Rule => [pattern, (_, { refuse }) => refuse(problem)];

const readQuotation: Rule[1] = ([, text, ending], { refuse }) => {
  if (ending.startsWith('~')) refuse('has ~ after a phrase; for words near each other, write a w/5 b.');
  const read = /\S\s+\S/.test(text) ? readSentence : readPhrase;
  return found(read(text.trim() + ending, refuse)) ?? refuse('holds no word to search for.');
};

const readField: Rule[1] = ([label, typed], { refuse, rest, previous }) => {
  const name = typed.toLowerCase();
  if (isField(name)) return { type: 'field', field: name };
  if (REPLY_PREFIX.test(label))
    return previous?.type === 'field' ? refuse('begins a subject: put all of it in quotes.') : undefined;
  const meant = FIELD_NAMES.find(matcherOf(`${name}~`));
  // “Note: call me” is text, but “form: kean” is a slip.
  if (/^(?:[\s)]|$)/.test(rest) && !(meant && name.length > 3) && !FOREIGN_FIELD.test(name)) return undefined;
  const fields = FIELD_NAMES.map((field) => `${field}:`).join(' ');
  return refuse(`is not a field. ${meant ? `Write ${meant}:` : `Use one of ${fields}`} ${OR_QUOTE}`);
};

const readGap: Rule[1] = ([, kind, digits], { refuse }) => {
  const distance = Number(digits);
  if (distance < 1 || distance > MAX_WORD_DISTANCE)
    refuse(`needs a distance from 1 to ${MAX_WORD_DISTANCE} words.`);
  return { type: 'gap', gap: { distance, ordered: kind.toLowerCase() === 'pre' } };
};

const readOperator: Rule[1] = ([word], { previous }) =>
  previous?.type === 'field' ? undefined : { type: word.toLowerCase() as 'and' | 'or' | 'not' };

const readWord: Rule[1] = ([text], { refuse }) => {
  const pattern = readPhrase(text, refuse);
  if (!pattern && /[\p{S}%]/u.test(text)) refuse('is a sign, and only letters and digits can be found.');
  return found(pattern) ?? 'skip';
};

const readLiteral: Rule[1] = ([text], { refuse }) =>
  found(readPhrase(text.replace(/[*?!~]/g, ' '), refuse)) ?? 'skip';

const SPACE: Rule = [/\s+/y, () => 'skip'];
const PASTED_RULES: Rule[] = [SPACE, [/\S+/y, readLiteral]];

/** The first rule that takes the text wins. */
const RULES: Rule[] = [
  SPACE,
  // As in a function's name: is.na()
  [/(?<=[\p{L}\p{N}])\(\)/uy, () => 'skip'],
  [/[()]/y, ([type]) => ({ type: type as '(' | ')' })],
  [sticky(String.raw`[-–−](?=[\p{L}\p{N}(*?'‘${QUOTES}])`), () => ({ type: 'not' })],
  [sticky(String.raw`[${QUOTES}]([^${QUOTES}]*)[${QUOTES}]([*!]|~\d*|)`), readQuotation],
  [whole(String.raw`['‘‚]([^\s'‘’${QUOTES}][^‘${QUOTES}]{0,500}?)['’‘]([*!]|)`), readQuotation],
  refusal(sticky(`[${QUOTES}].*`), 'opens a quotation that is not closed.'),
  [
    sticky(String.raw`(?:[a-z][a-z\d+.-]{0,30}://|mailto:|www\.|[a-z]:[\\/])(?:${PLAIN}|\(${PLAIN}*\))*`),
    ([link], { refuse }) => found(readPhrase(link.replace(/[?!~]/g, ' '), refuse)),
  ],
  [sticky(String.raw`(\p{L}[\p{L}_-]*):(?!:)`), readField],
  [whole(String.raw`but\s+not|andnot`), () => ({ type: 'not' })],
  [whole('and|or|not'), readOperator],
  [whole(String.raw`(w|pre)/(\d+)`), readGap],
  // column:Type="Granted Patent"
  [
    sticky(String.raw`(?<=\bcolumn:\s?)${PLAIN}+=(?:[${QUOTES}][^${QUOTES}]*[${QUOTES}]|${PLAIN}+)`),
    ([text], { refuse }) => found(readPhrase(text.replace(new RegExp(`[${QUOTES}]`, 'g'), ''), refuse)),
  ],
  ...FOREIGN_SYNTAX.map(({ pattern, problem }) => refusal(pattern, problem)),
  [
    SPACED_PATENT_NUMBER,
    ([text], { refuse }) => (patentNumbersIn(text).length > 0 ? found(readPhrase(text, refuse)) : undefined),
  ],
  // A patent class as it is printed: A61B 8/00.
  [whole(String.raw`[a-hy]\d\d[a-z] \d+/\d+`), readWord],
  [sticky(`${PLAIN}+`), readWord],
];

export function readTokens(query: string): Token[] {
  const tokens: Token[] = [];
  const rules = isPasted(query) ? PASTED_RULES : RULES;
  for (let start = 0; start < query.length;) {
    for (const [pattern, read] of rules) {
      pattern.lastIndex = start;
      const match = pattern.exec(query);
      if (!match) continue;
      const place = { start, end: pattern.lastIndex };
      const refuse: Refuse = (problem) => {
        throw new QueryError(query, place, problem);
      };
      const meaning = read(match, {
        refuse,
        rest: query.slice(place.end),
        previous: tokens.at(-1),
      });
      if (meaning === undefined) continue;
      if (meaning !== 'skip') tokens.push({ ...meaning, ...place });
      start = place.end;
      break;
    }
  }
  return tokens;
}
