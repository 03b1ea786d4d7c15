import { createRandom, randomInteger } from '../app/numeric/random.ts';
import { addressOf, mboxEntry, TEAMS } from './office.ts';

/** Three for each team of the office: the matter's phrase, and then its other words. */
export const MATTERS = [
  ['irrigation pump warranty', 'valve hose pressure plumber leak'],
  ['hailstorm insurance', 'adjuster premium dent roof deductible'],
  ['beehive rental', 'pollen keeper swarm honey wax'],
  ['lighthouse lease', 'lantern tenant beacon cliff landlord'],
  ['diesel spill', 'boom slick inspector penalty sheen'],
  ['container theft', 'padlock police camera fence patrol'],
  ['winter gala', 'donor champagne auction tuxedo banquet'],
  ['asbestos survey', 'ceiling fibre mask laboratory removal'],
  ['puppet festival', 'marionette string booth parade children'],
];
export const MATTER_SIZE = 20;

/** Message n is about matter n mod 9, in the words of its team. */
export function matterMail(count = MATTERS.length * MATTER_SIZE, first = 0) {
  return Array.from({ length: count }, (_, at) => {
    const number = first + at;
    const random = createRandom(number);
    const matter = number % MATTERS.length;
    const [phrase, own] = MATTERS[matter];
    const { people, words } = Object.values(TEAMS)[Math.floor(matter / 3)];
    const draw = (vocabulary: string, length: number) => {
      const choices = vocabulary.split(' ');
      return Array.from({ length }, () => choices[randomInteger(random, choices.length)]).join(', ');
    };
    const sender = randomInteger(random, 3);
    const headers = {
      'Message-ID': `<${number}@example.org>`,
      Date: new Date(Date.UTC(2001, 0, 1 + number, 12)).toUTCString(),
      From: addressOf(people[sender]),
      To: addressOf(people[(sender + 1) % 3]),
      Subject: `${draw(words, 2)} ${number}`,
    };
    return mboxEntry(headers, `${draw(words, 12)}, and the ${phrase}, with ${draw(own, 4)}.`);
  }).join('');
}
