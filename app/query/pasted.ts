// A subject or a question that was pasted is text, though it may hold “not”, “w/Bob” or a question mark.

import { FIELD_NAMES } from './fields.ts';
import { REPLY_PREFIX } from './reply-prefixes.ts';

const QUESTION = /^\s*\p{Lu}\p{Ll}*(?:\s+[^\s?]+){2,}\?+\s*$/u;

/** What only someone who writes a query types. */
const GRAMMAR = new RegExp(
  String.raw`["“”„]|\sOR\s|\s(?:[wW]|pre|PRE)/\d|\p{L}[*~](?:\s|$)|[\s(-](?:${FIELD_NAMES.join('|')}):\S`,
  'u',
);

export function isPasted(query: string): boolean {
  return (REPLY_PREFIX.test(query) || QUESTION.test(query)) && !GRAMMAR.test(query);
}
