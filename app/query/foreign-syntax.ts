// What means something in other search tools. As words it would find something else, so it is refused with advice.

export const QUOTES = '"“”„‟«»＂';
/** A character of an unquoted word. */
export const PLAIN = String.raw`[^\s()${QUOTES}]`;
export const OR_QUOTE = 'or put it in quotes to search for it as text.';

const END = `(?!${PLAIN})`;
/** Only between two things can it be an operator. */
const between = (source: string): string => String.raw`(?<=\S\s+)(?:${source})(?=\s+\S)`;

const NO_OPERATOR = `is not an operator. Use AND, OR, NOT, w/5 or pre/5, ${OR_QUOTE}`;
const NO_FIELD = `is not understood. Write a field as subject:price, ${OR_QUOTE}`;
const NO_WILDCARD = `is not understood. The wildcards are calif*, wom?n and word~; use one, ${OR_QUOTE}`;

/** A pattern in capitals is matched only in capitals, since it is otherwise an ordinary word. */
const TABLE: [source: string, problem: string, flags?: ''][] = [
  [`(?:w|pre)/${PLAIN}*`, `needs a number of words, as in w/5, ${OR_QUOTE}`],
  [String.raw`(?:(?:o?near|within|adj|n|p)?/\d+|/[sp]|near/|(?:near|adj|atleast)\d+)${END}`, NO_OPERATOR],
  [between(String.raw`adj|xor|w\d+|\+(?:\d+|[sp])`), NO_OPERATOR],
  [`${between('NEAR|SAME')}|AROUND(?=\\()`, NO_OPERATOR, ''],
  [
    String.raw`[[{](?=[^\]}]{0,500}\s(?:and|or|not|w/\d+|pre/\d+)\s[^\]}]{0,500}[\]}])`,
    'does not group. Use round brackets.',
  ],
  [String.raw`${PLAIN}*\|${PLAIN}*`, `has a |. Write OR, ${OR_QUOTE}`],
  [String.raw`![\p{L}\p{N}(]${PLAIN}*`, 'begins with a !. Write NOT to rule a word out.'],
  [String.raw`(?:~|${PLAIN}*(?:~[\p{L}\p{N}]|\^|\p{L}#\p{L}))${PLAIN}*`, NO_WILDCARD],
  [String.raw`\p{L}{3,}[$+]\d?${END}`, NO_WILDCARD],
  [String.raw`\p{L}+(?:=|[<>]=?)(?:[\p{L}\p{N}]${PLAIN}*|(?=[${QUOTES}(]))`, NO_FIELD],
  [
    String.raw`(?:subject|title|from|claims)(?=\([^)]{3})|${PLAIN}*\.(?:ti|ab|clm|as|in|pn|cpc)\.${END}`,
    NO_FIELD,
  ],
  [`(?:TTL|ABST|ACLM|SPEC|CPC)/${PLAIN}*`, NO_FIELD, ''],
  [
    String.raw`[a-z]{2} ?\d[\d,/]{4,}(?:[a-z]\d?)?[,;](?=\s*[a-z]{2} ?\d[\d,/]{4})`,
    'is in a list. Write OR between the numbers.',
  ],
];

export const FOREIGN_SYNTAX = TABLE.map(([source, problem, flags = 'i']) => ({
  pattern: new RegExp(source, `uy${flags}`),
  problem,
}));

/** Other tools' fields, which are refused even with a space after the colon. */
export const FOREIGN_FIELD = /^(?:body|abstract|before|after|date|sent|sender|author|assignee|filename)$/;
