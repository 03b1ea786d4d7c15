// Random queries are typed out, answered by Skein, and compared with a matcher that reads every message.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mboxEntry } from '../../../office.ts';
import { workbench } from '../../../workbench.ts';

/** As written, and as it is found. */
const WORDS = {
  cap: 'cap',
  Caps: 'caps',
  cup: 'cup',
  cpa: 'cpa',
  price: 'price',
  PRIZE: 'prize',
  Łódź: 'lodz',
  Maß: 'mass',
  ﬁle: 'file',
};
const NAMES = ['price', 'lund', 'reed'];

const words = (most: number) =>
  fc.array(fc.constantFrom(...Object.keys(WORDS)), { minLength: 1, maxLength: most });
const name = fc.constantFrom(...NAMES);
const MESSAGES = fc.sample(
  fc.record({ subject: words(3), own: words(9), quoted: words(5), from: name, to: name }),
  { seed: 1, numRuns: 40 },
);

function oneSlipFrom(word: string) {
  return [...word, ''].flatMap((letter, at) => {
    const [before, after] = [word.slice(0, at), word.slice(at + 1)];
    return [
      before + after,
      `${before}.${after}`,
      `${before}.${letter}${after}`,
      before + after.slice(0, 1) + letter + after.slice(1),
    ];
  });
}

function fits(term: string, word: string) {
  const pattern = term.endsWith('~')
    ? oneSlipFrom(term.slice(0, -1)).join('|')
    : term.replaceAll('?', '.').replace(/[*!]/g, '.*');
  return new RegExp(`^(?:${pattern})$`).test(word);
}

const term = fc.constantFrom(
  ...Object.values(WORDS),
  ...NAMES,
  'ca*',
  'pri!',
  'c?p',
  '*s',
  'p*e',
  'cap~',
  'prie~',
  'none',
);

/** Each has its typed form, and lists its stretches of words as [first, last]. */
const phrase = fc.array(term, { minLength: 1, maxLength: 2 }).map((terms) => ({
  typed: terms.length > 1 ? `"${terms.join(' ')}"` : terms[0],
  stretches: (text: string[]) =>
    text.flatMap((_, first) =>
      terms.every((one, at) => first + at < text.length && fits(one, text[first + at]))
        ? [[first, first + terms.length - 1]]
        : [],
    ),
}));
const side = fc.oneof(
  phrase,
  fc.tuple(phrase, phrase).map(([a, b]) => ({
    typed: `(${a.typed} or ${b.typed})`,
    stretches: (text) => [...a.stretches(text), ...b.stretches(text)],
  })),
);
const link = fc.tuple(fc.constantFrom('w', 'pre'), fc.integer({ min: 1, max: 4 }), side);
const pattern = fc.tuple(side, fc.array(link, { maxLength: 2 })).map(([first, links]) => ({
  typed: [first.typed, ...links.map(([kind, distance, next]) => `${kind}/${distance} ${next.typed}`)].join(
    ' ',
  ),
  isIn(text: string[]) {
    const goesOn = ([start, end]: number[], at: number) => {
      if (at === links.length) return true;
      const [kind, distance, next] = links[at];
      return next.stretches(text).some((other) => {
        const gaps = kind === 'w' ? [other[0] - end, start - other[1]] : [other[0] - end];
        return gaps.some((gap) => gap >= 1 && gap <= distance) && goesOn(other, at + 1);
      });
    };
    return first.stretches(text).some((stretch) => goesOn(stretch, 0));
  },
}));

const folded = (...lists: string[][]) => lists.flat().map((word) => WORDS[word]);
const address = (mailbox: string) => [mailbox, 'example', 'org'];
const TEXTS = {
  '': (m) => [folded(m.subject), folded(m.own, m.quoted), address(m.from), address(m.to)],
  'subject:': (m) => [folded(m.subject)],
  'own:': (m) => [folded(m.subject), folded(m.own)],
  'from:': (m) => [address(m.from)],
  'participants:': (m) => [address(m.from), address(m.to)],
};

const anyCase = (word: string) => fc.constantFrom(word, word.toLowerCase());
const { query } = fc.letrec((tie) => ({
  query: fc.oneof(
    { maxDepth: 3 },
    fc.tuple(fc.constantFrom(...Object.keys(TEXTS)), pattern).map(([field, { typed, isIn }]) => ({
      typed: field ? `${field}(${typed})` : typed,
      holds: (message) => TEXTS[field](message).some(isIn),
    })),
    fc.tuple(anyCase('NOT'), tie('query')).map(([not, a]) => ({
      typed: `${not} (${a.typed})`,
      holds: (message) => !a.holds(message),
    })),
    fc.tuple(tie('query'), fc.oneof(anyCase('AND'), fc.constant('')), tie('query')).map(([a, and, b]) => ({
      typed: `${a.typed} ${and} ${b.typed}`,
      holds: (message) => a.holds(message) && b.holds(message),
    })),
    fc.tuple(tie('query'), anyCase('OR'), tie('query')).map(([a, or, b]) => ({
      typed: `(${a.typed} ${or} ${b.typed})`,
      holds: (message) => a.holds(message) || b.holds(message),
    })),
  ),
}));

test('random queries find what a naive matcher finds', async () => {
  const { add, call } = workbench();
  const mail = MESSAGES.map(({ subject, own, quoted, from, to }, day) =>
    mboxEntry(
      {
        From: `${from}@example.org`,
        To: `${to}@example.org`,
        Subject: subject.join(' '),
        Date: new Date(Date.UTC(2001, 0, 1 + day)).toUTCString(),
      },
      `${own.join(' ')}.\n> ${quoted.join(', ')}`,
    ),
  );
  await add('mail.mbox', mail.join(''));
  let telling = 0;
  await fc.assert(
    fc.asyncProperty(query, async ({ typed, holds }) => {
      const expected = MESSAGES.flatMap((message, at) => (holds(message) ? at + 1 : []));
      const found = await call('documents.find', { filter: { query: typed } });
      expect([...found.sort()], typed).toEqual(expected);
      if (expected.length > 0 && expected.length < MESSAGES.length) telling++;
    }),
    { seed: 1, numRuns: 750 },
  );
  // Queries that find nothing or everything would prove little.
  expect(telling).toBeGreaterThan(200);
});
