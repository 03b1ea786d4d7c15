import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Draft, prepared, sentence, wrap } from '../../../prepared.ts';

const DISCLAIMER =
  'This message and its enclosures belong to Larkfield Mills and are intended only for the person named above. ' +
  'If it has reached you in error, tell the sender at once, destroy every copy, and show it to nobody else.';
const SEEDED = { seed: 11, numRuns: 25 };

/** Each with its own subject and sender, so that none shares a thread. */
function unrelated(texts: string[]): Draft[] {
  return texts.map((text, index) => ({
    title: sentence(900 + index, 3),
    text,
    from: `writer${index}@example.org`,
  }));
}

describe('embedded headers', () => {
  test.each([
    [
      'Outlook',
      '-----Original Message-----\nFrom: \tOkoro, Ada\nSent:\tMonday, 4 May 2020 9:12\nTo:\tBrandt, Ben;\nChen, Cleo\nSubject:\tLooms',
    ],
    [
      'Outlook in German',
      'Von: Ada Okoro\nGesendet: Montag, 4. Mai 2020\nAn: Ben Brandt\nBetreff: Webstühle',
    ],
    [
      'Outlook in French',
      'De\u202f: Ada Okoro\nEnvoyé\u00a0: lundi 4 mai 2020\nÀ : Ben\nCci : Cleo\nObjet : Métiers',
    ],
    [
      'Outlook in Finnish',
      'Lähettäjä: Ada Okoro\nLähetetty: 4. toukokuuta 2020\nVastaanottaja: Ben\nAihe: Kutomo',
    ],
    ['Outlook in Korean', '보낸 사람: Ada Okoro\n보낸 날짜: 2020년 5월 4일\n받는 사람: Ben\n제목: 직기'],
    ['Apple Mail in French', 'Début du message réexpédié :'],
    ['Thunderbird in Polish', 'W dniu 4.05.2020 o 09:12, Ada Okoro pisze:'],
    ['Notes', 'Ada Okoro@MILL\n05/04/2020 09:12 AM\nTo: Ben Brandt/HQ/Mill@MILL\ncc:  \n\nSubject: Looms'],
    ['a Notes forward', '----- Forwarded by Ben Brandt/HQ/Mill on 05/04/2020 \n09:30 AM -----'],
    ['Gmail', 'On Mon, May 4, 2020 at 9:12 AM Ada Okoro <\nada@example.org> wrote:'],
  ])('those of %s go, and the text around them stays', async (_, header) => {
    const { kept, removed } = await prepared([
      { text: `Order two more.\n\n${header}\n\nThe looms are worn out.` },
    ]);
    expect(kept(0)).toBe('Order two more. The looms are worn out.');
    expect(removed(0, 'header')).toBe(header.replace(/[\s>]+/g, ' ').trim());
  });

  test.each(['From: Leeds\nTo: Lyon\nDate: 4 May', 'As the judge wrote:\nthe lease stands.'])(
    '%j is no header',
    async (text) => {
      expect((await prepared([{ text }])).spans(0)).toEqual([]);
    },
  );
});

describe('quoted text', () => {
  const [question, answer] = [sentence(1, 40), sentence(2, 15)];

  test('goes where its source is in the corpus, and stays where it is not', async () => {
    const reply = { title: 'Re: Dye', text: `${answer}\n\n${wrap(question, 50, '> ')}` };
    const withSource = await prepared([reply, { title: 'Dye', text: wrap(question, 72) }]);
    expect([withSource.kept(0), withSource.removed(0, 'quote')]).toEqual([answer, question]);
    expect(withSource.kept(1)).toBe(question);
    expect((await prepared([reply])).kept(0)).toBe(`${answer} ${question}`);
  });

  test('loses only the part whose source is there', async () => {
    const header = '\n\n-----Original Message-----\nFrom: Ada\nSubject: Dye\n\n';
    const { kept } = await prepared([
      { text: answer + header + question },
      { text: `Agreed${header}${answer}${header}${question}` },
    ]);
    expect(kept(1)).toBe(`Agreed ${question}`);
  });

  test('leaves the answers that are typed between quotations', async () => {
    const other = sentence(3, 20);
    const { kept } = await prepared([
      { text: `${question}\n\n${other}` },
      { text: `> ${question}\nNo.\n> ${other}\n42` },
    ]);
    expect(kept(1)).toBe('No. 42');
  });

  test('is not made of a courtesy that another message also has', async () => {
    const { removed } = await prepared([
      { text: 'Fine.\n\nKind regards' },
      { text: `> ${question}\n>\n> Kind regards` },
    ]);
    expect(removed(1, 'quote')).toBe('');
  });
});

describe('repeated blocks', () => {
  test('a signature goes, with or without its dashes, but never the first line', async () => {
    const signature = 'Ada Okoro\nHead of Weaving, Larkfield Mills\n+44 113 496 0000';
    const texts = [1, 2, 3].map((seed) => `${sentence(seed, 9)}\n\n${signature}`);
    const { kept, removed } = await prepared(
      unrelated([...texts, `Yes.\n\n${signature}`, 'No.\n-- \nBen Brandt\nDyer']),
    );
    expect([0, 3, 4].map(kept)).toEqual([sentence(1, 9), 'Yes.', 'No.']);
    expect(removed(0, 'signature')).toBe(signature.replaceAll('\n', ' '));
  });

  test("a list's tag and footer do not reach the models, but a rare tag does", async () => {
    const footer =
      '_______________________________\nspinners mailing list\nhttps://example.org/listinfo/spinners';
    const titles = ['[Spinners] Wool', 'Re: [Spinners] Flax', '[Spinners] [recall] Silk'];
    const { corpus } = await prepared(
      titles.map((title) => ({ title, text: `Hello Ada,\nyarn\n${footer}` })),
    );
    expect(corpus.words).toEqual(['Flax', 'recall', 'Silk', 'Wool', 'yarn']);
  });

  test('a banner above the text goes', async () => {
    const banner =
      'Take care, since this letter came from outside the firm: open no enclosure and follow no link unless you trust whoever sent it.';
    const { kept } = await prepared(
      unrelated([1, 2, 3, 4].map((seed) => `${banner}\n\n${sentence(seed, 12)}`)),
    );
    expect(kept(3)).toBe(sentence(4, 12));
  });

  test.each([
    ['forwarded', (article: string) => `Begin forwarded message:\n\n${article}`],
    ['pasted', (article: string) => article],
  ])('an article that was %s often stays in its first message', async (_, pass) => {
    const article = wrap(sentence(7, 120), 70);
    const { kept } = await prepared(
      unrelated([1, 2, 3, 4].map((seed) => `${sentence(seed, 8)}\n\n${pass(article)}`)),
    );
    expect([0, 1, 2, 3].map((row) => kept(row).includes(sentence(7, 120)))).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test('a form letter keeps its form', async () => {
    const form = wrap(sentence(5, 90), 70);
    const { kept } = await prepared(
      [1, 2, 3, 4].map((number) => ({
        title: `Expense report ${number}`,
        text: form,
        from: 'expenses@example.org',
      })),
    );
    expect(kept(3)).toBe(sentence(5, 90));
  });

  test('patents of one family keep their shared abstract', async () => {
    const { kept } = await prepared([1, 2, 3, 4].map(() => ({ kind: 'patent', text: DISCLAIMER })));
    expect(kept(3)).toBe(DISCLAIMER);
  });
});

describe('for any mail', () => {
  test('a disclaimer goes whole however it is wrapped, and the own text stays whole', async () => {
    const message = fc.record({
      words: fc.integer({ min: 1, max: 80 }),
      width: fc.integer({ min: 25, max: 400 }),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(message, { minLength: 3, maxLength: 8 }), async (messages) => {
        const own = messages.map(({ words }, index) => sentence(index, words));
        const { kept, removed } = await prepared(
          unrelated(
            messages.map(({ width }, index) => `${wrap(own[index], width)}\n\n${wrap(DISCLAIMER, width)}`),
          ),
        );
        expect(own.map((_, row) => kept(row))).toEqual(own);
        expect(own.map((_, row) => removed(row, 'disclaimer'))).toEqual(own.map(() => DISCLAIMER));
      }),
      SEEDED,
    );
  });

  test('a quotation goes whole however it is wrapped and marked', async () => {
    const [length, width] = [fc.integer({ min: 1, max: 300 }), fc.integer({ min: 25, max: 200 })];
    await fc.assert(
      fc.asyncProperty(
        length,
        width,
        width,
        fc.constantFrom('> ', '>', '> > ', '\t>> '),
        async (words, before, after, marks) => {
          const source = sentence(words, words);
          const { kept } = await prepared([
            { text: wrap(source, before) },
            { text: `Agreed.\n\n${wrap(source, after, marks)}\n\nDone.` },
          ]);
          expect([kept(0), kept(1)]).toEqual([source, 'Agreed. Done.']);
        },
      ),
      SEEDED,
    );
  });

  test('the spans ascend, are apart and lie within the text', async () => {
    const piece = fc.oneof(
      fc.constantFrom(
        '\n',
        '\r\n',
        '\n\n',
        '\n> ',
        '\n-- \n',
        '\nFrom: a\nSubject: b\n',
        '\nTo: c\n',
        ' wrote:\n',
        '\nAda,\n',
        '\n_____\n',
        '織物',
        DISCLAIMER,
        sentence(1, 30),
      ),
      fc.string({ unit: 'binary', maxLength: 6 }),
    );
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.array(piece, { maxLength: 25 }), { minLength: 4, maxLength: 8 }),
        async (pieces) => {
          const texts = pieces.map((parts) => parts.join(''));
          const { spans } = await prepared(unrelated(texts));
          texts.forEach((text, row) => {
            const bounds = [0, ...spans(row).flatMap(({ start, end }) => [start, end]), text.length];
            expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
            expect(spans(row).filter(({ start, end }) => start === end)).toEqual([]);
          });
        },
      ),
      { ...SEEDED, numRuns: 60 },
    );
  });

  // Anything quadratic would outlast the test on these.
  test.each([
    '>',
    ' ',
    '\n',
    '-',
    'a',
    'a.',
    'a@',
    '[',
    '<a ',
    '<style> ',
    '&#1',
    'Re: ',
    'To: a\n',
    'x-',
    '-- \n',
    'a wrote:\n',
    'is > ',
    '> a\nb\n',
    '織',
    'One two three four five.\n\n',
  ])('a long run of %j does no harm', async (unit) => {
    const hostile = unit.repeat(250_000 / unit.length);
    const { words } = await prepared([
      { title: hostile, text: hostile, parties: [{ role: 'from', name: hostile, address: hostile }] },
      { text: 'Looms' },
    ]);
    expect(words(1)).toEqual(['Looms']);
  });
});

describe('legal wording', () => {
  test('markings leave the subject and a line of their own, and stay in a sentence', async () => {
    const { words, removed } = await prepared([
      {
        title: 'Re: Loom lease -- PRIVILEGED & CONFIDENTIAL Attorney-Client Communication',
        text: 'Privileged and Confidential\n\nThe rent is due.',
      },
      { title: 'Wages', text: 'Salaries are confidential.' },
    ]);
    expect(removed(0, 'disclaimer')).toBe('Privileged and Confidential');
    expect(
      words(0)
        .map((word) => word.toLowerCase())
        .sort(),
    ).toEqual(['due', 'lease', 'loom', 'rent']);
    expect(words(1)).toContain('confidential');
  });

  test('a disclaimer that only one message has is known by its clauses', async () => {
    const prose = 'This message was sent in error, and the figures in it are confidential.';
    const { kept } = await prepared([
      { text: `${prose}\n\n${wrap(DISCLAIMER.replace('tell', 'notify'), 60)}` },
    ]);
    expect(kept(0)).toBe(prose);
  });
});
