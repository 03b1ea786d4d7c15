import { createRandom, randomInteger } from '../app/numeric/random.ts';
import { TEAMS } from './office.ts';

const FIELDS = Object.entries(TEAMS).map(([name, { words }]) => ({ name, words: words.split(' ') }));

/** Patent n is in field n mod 3 and dated n weeks into 2001. */
export const patentId = (number: number) => `EP${9_000_000 + number}A1`;
export const fieldOf = (id: string) => FIELDS[Number(/\d+/.exec(id)![0].slice(1)) % 3].name;
export const weekOf = (number: number) =>
  new Date(Date.UTC(2001, 0, 1 + 7 * number)).toISOString().slice(0, 10);

/**
 * A table of patents in three fields. Each cites the previous one of its field, and the field's founder, whose
 * words no one else uses: only the citations can lead to it. Patents 3, 6 and 9 are the family F1.
 */
export function citingPatents(count: number, { linked = true } = {}) {
  const rows = Array.from({ length: count }, (_, number) => {
    const random = createRandom(number);
    const { name, words } = FIELDS[number % 3];
    const phrase = (length: number) =>
      Array.from({ length }, () => words[randomInteger(random, words.length)]).join(' ');
    const isFounder = number < 3;
    const cites = isFounder || !linked ? [] : [...new Set([number % 3, number - 3])].map(patentId);
    return [
      patentId(number),
      isFounder ? 'Venerable contrivance' : phrase(2),
      isFounder ? 'A venerable contrivance of antiquity' : phrase(7),
      weekOf(number),
      name,
      [3, 6, 9].includes(number) ? 'F1' : '',
      [`A01B${1 + (number % 3)}/00`, ...(number % 10 === 0 ? ['A01B9/00'] : [])].join(';'),
      cites.join(';'),
    ].join();
  });
  return ['id,title,text,date,label,family,cpc,cites', ...rows].join('\n');
}
