import { createRandom, randomInteger } from '../app/numeric/random.ts';

/** Three teams of an invented firm. One manager writes to all of them. */
export const TEAMS = {
  orchard: {
    people: ['Ingrid Halvorsen', 'Tomas Okonkwo', 'Mirela Vasquez'],
    words: 'apple pear harvest pruning blossom cider graft ladder basket frost seedling compost',
  },
  harbour: {
    people: ['Petra Lindqvist', 'Casimir Adeyemi', 'Noor Whitlock'],
    words: 'crane vessel berth cargo tide pilot anchor customs ferry quay dredger tugboat',
  },
  theatre: {
    people: ['Odile Marchetti', 'Ravi Thornbury', 'Yusuf Kowalczyk'],
    words: 'stage curtain rehearsal costume ticket lighting actor script balcony encore matinee usher',
  },
};
export const MANAGER = 'Beatrix Fontaine';

export const addressOf = (name: string) => `${name.toLowerCase().replace(' ', '.')}@example.org`;
const mailbox = (name: string) => `${name} <${addressOf(name)}>`;

export function mboxEntry(headers: Record<string, string>, body: string) {
  const lines = Object.entries({ 'Content-Type': 'text/plain; charset=utf-8', ...headers }).map(
    ([name, value]) => `${name}: ${value}`,
  );
  return `From sender@example.org Mon Jan  1 00:00:00 2001\n${lines.join('\n')}\n\n${body}\n\n`;
}

/** Message n is team n mod 3's, dated n days after the start of 2001. `filler` adds that many sentences. */
export function officeMail(count: number, { first = 0, filler = 0 } = {}) {
  return Array.from({ length: count }, (_, at) => {
    const number = first + at;
    const random = createRandom(number);
    const { people, words } = Object.values(TEAMS)[number % 3];
    const vocabulary = words.split(' ');
    const phrase = (length: number) =>
      Array.from({ length }, () => vocabulary[randomInteger(random, vocabulary.length)]).join(' ');
    const sender = randomInteger(random, 3);
    const headers = {
      'Message-ID': `<${number}@example.org>`,
      Date: new Date(Date.UTC(2001, 0, 1 + number, 12)).toUTCString(),
      From: mailbox(people[sender]),
      To: [people[(sender + 1) % 3], ...(number % 10 === 0 ? [MANAGER] : [])].map(mailbox).join(', '),
      Subject: `${phrase(3)} ${number}`,
    };
    return mboxEntry(headers, Array.from({ length: 2 + filler }, () => `${phrase(9)}.`).join('\n'));
  }).join('');
}
