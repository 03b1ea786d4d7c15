import { MAIL_ROUTES, type MailRoute } from '../protocol/mail-routes.ts';
import { formatCount } from '../wording/format.ts';
import { extensionsOf } from './attachment-values.ts';
import { describeFactValue } from './fact-fields.ts';
import { type Field, FIELDS, type State, STATES, takesValue } from './fields.ts';
import { patentNumbersIn } from './patent-numbers.ts';
import type { Gap, Match, Pattern, Phrase, Query } from './tree.ts';
import { isLiteral, isPrefix } from './wildcards.ts';

const DENIED: Record<string, string> = { contains: 'does not contain', has: 'does not have', is: 'is not' };

/** A sentence by which an analyst can check that the query was read as they meant it. */
export function describeQuery(query: Query): string {
  return `Each result ${describe(query, false, true)}.`;
}

/** NOT is said of each part, by De Morgan's law, since “not (a or b)” is easily misread. */
function describe(query: Query, negated: boolean, isOutermost: boolean): string {
  if (query.type === 'match') return describeMatch(query, negated);
  if (query.type === 'not') return describe(query.part, !negated, isOutermost);
  const joined = query.parts
    .map((part) => describe(part, negated, false))
    .join((query.type === 'and') !== negated ? ' and ' : ' or ');
  return isOutermost ? joined : `(${joined})`;
}

function describeMatch({ field, pattern }: Match, negated: boolean): string {
  const reading = field ? FIELDS[field].reading : 'contains %';
  return reading
    .replace(/^\w+/, (verb) => (negated ? DENIED[verb] : verb))
    .replace('%', () => describePattern(pattern, field));
}

function describePattern(pattern: Pattern, field?: Field): string {
  if (pattern.type === 'phrase') return describePhrase(pattern, field);
  const parts = pattern.parts.map((part) =>
    part.type === 'proximity' ? `(${describePattern(part, field)})` : describePattern(part, field),
  );
  if (pattern.type === 'any') return `(${parts.join(' or ')})`;
  return parts.reduce((chain, part, at) =>
    [at > 1 ? `${chain}, which is` : chain, describeGap(pattern.gaps[at - 1]), part].join(' '),
  );
}

function describeGap({ distance, ordered }: Gap): string {
  const words = formatCount(distance, 'word');
  return ordered ? `at most ${words} before` : `within ${words} of`;
}

function describePhrase({ terms, text }: Phrase, field?: Field): string {
  const fact = describeFactValue(field, text);
  if (fact) return fact;
  if (field === 'mail') return MAIL_ROUTES[text.toLowerCase() as MailRoute];
  if (field === 'is') return STATES[text.toLowerCase() as State];
  if (field === 'filetype')
    return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(extensionsOf(text));
  const isName = field !== undefined && FIELDS[field].roles !== undefined;
  if (takesValue(field) || (isName && text.includes('@'))) return `“${text}”`;
  if (!field && /^\p{L}/u.test(text) && patentNumbersIn(text).length > 0)
    return `the patent number “${text}”`;
  const [noun, first] = [isName ? 'name' : 'word', terms[0]];
  if (terms.length > 1) return `${isName ? '' : 'the phrase '}“${terms.join(' ')}”${explainSigns(terms)}`;
  if (isLiteral(first)) return `“${first}”`;
  if (isPrefix(first)) return `a ${noun} that begins with “${first.slice(0, -1)}”`;
  if (first.endsWith('~')) return `a ${noun} spelled like “${first.slice(0, -1)}” but for one slip`;
  return `“${first}”${explainSigns(terms)}`;
}

function explainSigns(terms: string[]): string {
  const meanings = Object.entries({ '*': 'is any letters', '?': 'is one letter', '~': 'allows one slip' })
    .filter(([sign]) => terms.some((term) => term.includes(sign)))
    .map((parts) => parts.join(' '));
  return meanings.length > 0 ? ` [${meanings.join(', ')}]` : '';
}
