// Text about matters. Each matter belongs to a branch of a field, and all three have words of their own.

import type { Random } from '../../../app/numeric/random.ts';
import { boundedRank, capitalise, hash, word } from './names.ts';

const FUNCTION_WORDS = (
  'the to and of a in for you is on that this i be will with have we are it at as your or from if by not ' +
  'can an has our any all would me was they but there been about should which their do some when what also'
).split(' ');
const OFFICE_WORDS = (
  'meeting please time week call attached report contract price market review agreement today schedule ' +
  'information questions draft comments group business change number list team plan office tomorrow issue'
).split(' ');
/** Real words lead each field, so that there is something to search for. */
const FIELDS = (
  'natural gas,power california,credit exposure,pipeline capacity,legal counsel,ferc filing,caiso tariff,' +
  'trading desk,weather forecast,travel hotel,football tickets,interview resume,storage inventory,tax audit,' +
  'software server,budget expense,insurance claim,turbine plant,coal freight,bandwidth network,' +
  'invoice payment,option volatility,conference speaker,merger shares'
)
  .split(',')
  .map((words) => words.split(' '));
const BRANCHES = 8;
const COMMON_WORDS = 3000;
/** With the share of such words in a text, it sets the size of the vocabulary. */
const RARE_WORDS = 850;
const LINE_LENGTH = 70;

export interface Matter {
  id: number;
  field: number;
  /** Numbered through all fields. */
  branch: number;
}

export function matterOf(id: number): Matter {
  const field = Math.floor(FIELDS.length * hash(id, -1) ** 1.5);
  return { id, field, branch: field * BRANCHES + Math.floor(BRANCHES * hash(id, -2) ** 1.5) };
}

/** Zipf–Mandelbrot with exponent 5/3. The words that all texts share bring its β of 0.6 down to that of real mail. */
function rareWord(uniform: number): string {
  const inverse = 1 / (1 - uniform);
  return word(COMMON_WORDS + Math.floor(RARE_WORDS * (inverse * Math.sqrt(inverse) - 1)));
}

/** One of the `size` words that belong to `owner`. */
const ownWord = (owner: number, size: number, random: Random) =>
  rareWord(0.6 + 0.4 * hash(owner, boundedRank(random(), size)));

function fieldWord({ field }: Matter, random: Random): string {
  const kind = random();
  if (kind < 0.03) return FIELDS[field].join(' ');
  return kind < 0.08 ? FIELDS[field][kind < 0.055 ? 0 : 1] : ownWord(-1 - field, 300, random);
}

function topicWord(matter: Matter, random: Random): string {
  const level = random();
  if (level < 0.45) return fieldWord(matter, random);
  return level < 0.75 ? ownWord(-1000 - matter.branch, 100, random) : ownWord(matter.id, 30, random);
}

function anyWord(matter: Matter, random: Random): string {
  const kind = random();
  if (kind < 0.42) return FUNCTION_WORDS[Math.floor(FUNCTION_WORDS.length * (kind / 0.42) ** 2)];
  if (kind < 0.45) return OFFICE_WORDS[boundedRank(random(), OFFICE_WORDS.length)];
  if (kind < 0.62) return word(boundedRank(random(), COMMON_WORDS));
  if (kind < 0.63) return String(boundedRank(random(), 100_000));
  return kind < 0.76 ? rareWord(random()) : topicWord(matter, random);
}

export function writeSubject(matter: Matter, random: Random): string {
  const words = Array.from({ length: 2 + Math.floor(4 * random()) }, () => topicWord(matter, random));
  return capitalise([...words, rareWord(random())].join(' '));
}

/** Sentences in wrapped paragraphs, of about `length` words. */
export function writeProse(matter: Matter, length: number, random: Random): string {
  const pieces: string[] = [];
  for (let written = 0, column = 0; written < length;) {
    const words = 6 + Math.floor(16 * random());
    for (let at = 0; at < words; at++) {
      const next = anyWord(matter, random);
      if (column > 0) pieces.push(column > LINE_LENGTH ? '\n' : ' ');
      if (column > LINE_LENGTH) column = 0;
      pieces.push(at === 0 ? capitalise(next) : next);
      column += next.length + 1;
    }
    written += words;
    const endsParagraph = written < length && random() < 0.25;
    pieces.push(endsParagraph ? '.\n\n' : '.');
    if (endsParagraph) column = 0;
  }
  return pieces.join('');
}
