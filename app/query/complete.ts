import type { Span } from '../protocol/documents.ts';
import { type Field, isField } from './fields.ts';
import { isPasted } from './pasted.ts';

/** The word that is being typed, which a completion replaces. */
export interface Unfinished extends Span {
  /** What has been typed of it, without a quotation mark. */
  typed: string;
  /** The field that it is the value of. */
  field?: Field;
}

const QUOTE = /["“”„]/;

/** Works on what is not yet a query, so it does not parse. Undefined inside a phrase that has no field. */
export function unfinishedAt(query: string, caret: number): Unfinished | undefined {
  const pieces = query.slice(0, caret).split(QUOTE);
  const isQuoted = pieces.length % 2 === 0;
  const last = pieces[pieces.length - 1];
  const typed = isQuoted ? last : (last.split(/[\s():]/).at(-1) ?? '').replace(/^-/, '');
  const start = caret - typed.length - Number(isQuoted);
  const name = /(?:^|[\s(-])([a-z][a-z-]*): ?(?:\([^()]*)?$/i.exec(query.slice(0, start))?.[1].toLowerCase();
  const field = name !== undefined && isField(name) ? name : undefined;
  if (isQuoted && !field) return undefined;
  const rest = (isQuoted ? /^[^"“”„]*["“”„]/ : /^[^\s()]*/).exec(query.slice(caret))?.[0] ?? '';
  return { start, end: caret + rest.length, typed, field };
}

/** A name, address or keyword as a query that means nothing but itself. */
export function quote(text: string): string {
  return /^[\w.]+@[\w.-]+$/.test(text) ? text : `"${text.replace(/["“”„‟«»＂*?!~]/g, ' ').trim()}"`;
}

/** What the query finds, if it also holds the phrase. */
export function withPhrase(query: string | undefined, phrase: string): string {
  if (!query) return quote(phrase);
  // Pasted text is known as such only while it is the whole query.
  const words = query.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word));
  return `(${isPasted(query) ? words.map(quote).join(' ') : query}) ${quote(phrase)}`;
}
