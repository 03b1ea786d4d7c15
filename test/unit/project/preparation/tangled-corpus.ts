// Few people, subjects and texts, in random order, so that nearly every addition bears on what came before.

import { createRandom, randomInteger } from '../../../../app/numeric/random.ts';
import { type Draft, party, sentence, wrap } from '../../../prepared.ts';

const NAMES = ['Ada Okoro', 'Bo Lindqvist', 'Cy Marsh', 'Di Amadi', 'Eli Brandt', 'Fay Tanaka'];
const SUBJECTS = [
  '',
  'Dye',
  'Indigo prices for spring',
  'Indigo pricesfor spring',
  'Van for sale',
  'Madder prices',
];
const FOOTER =
  'This message is confidential and may be privileged. If you got it in error, tell us and delete it.';
const FIRMS = ['Weft Co., Ltd.', 'WEFT CO LTD', 'Weft GmbH', 'Warp Inc.', 'Ada Okoro'];

function spellingsOf(name: string) {
  const [first, last] = name.toLowerCase().split(' ');
  return [
    `${name} <${first}.${last}@mill.example>`,
    `${name} <${first[0]}${last}@mill.example>`,
    `${first[0]}${last}@mill.example`,
    `/o=mill/cn=${first[0]}${last}`,
    `${first}.${last}@mill.example`,
    `${first}@mill.example`,
    `${name} <${first}@mill.example>`,
    `${name} <weaver@${first}.example>`,
    `${name} <${first}.${last}2@mill.example>`,
    `${name} <looms@mill.example>`,
    name,
  ];
}

export function tangledCorpus(seed: number) {
  const random = createRandom(seed);
  const below = (count: number) => randomInteger(random, count);
  const chance = (share: number) => random() < share;
  const pick = <Item>(items: Item[]) => items[below(items.length)];
  const some = <Item>(most: number, make: () => Item) => Array.from({ length: below(most + 1) }, make);
  const someone = () => {
    const spellings = spellingsOf(pick(NAMES));
    return spellings[Math.floor(random() ** 2.5 * spellings.length)];
  };

  function mail(count: number): Draft[] {
    const drafts: Draft[] = [];
    for (let number = 0; number < count; number++) {
      const parent = chance(0.6) ? drafts.at(-1 - below(6)) : undefined;
      const isListed = chance(0.15);
      const subject =
        parent && chance(0.85) ? parent.title!.replace(/^(\w+: |\[\w+\] )+/, '') : pick(SUBJECTS);
      const own = sentence(below(2 * count), pick([3, 12, 30]));
      const quote = parent && chance(0.7) ? `\n\nOn Monday, Ada wrote:\n${wrap(parent.text!, 60, '> ')}` : '';
      drafts.push({
        id: `m${number}`,
        from: parent?.to![0] && chance(0.6) ? parent.to[0] : someone(),
        to: [...(parent && chance(0.6) ? [parent.from!] : []), ...some(2, someone)],
        day: (parent?.day ?? below(40)) + below(64) / 64,
        ...(chance(0.05) && { date: null }),
        title: (parent ? pick(['Re: ', 'Fw: ', '']) : '') + (isListed ? '[looms] ' : '') + subject,
        text: own + quote + (chance(0.06) ? `\n\n${FOOTER}` : ''),
        mail: {
          messageId: `${chance(0.05) ? below(count) : number}@mill.example`,
          references: parent && chance(0.35) ? [...parent.mail!.references!, parent.mail!.messageId!] : [],
          providerThread: chance(0.05) ? String(below(3)) : undefined,
          listId: isListed && chance(0.2) ? pick(['looms.mill.example', 'ada.mill.example']) : undefined,
          automatic: chance(0.1),
        },
      });
    }
    return drafts;
  }

  function patents(count: number): Draft[] {
    const numbered = () => `EP${1_000_000 + below(count)}`;
    return Array.from({ length: count }, (_, number) => ({
      kind: 'patent',
      id: `EP${1_000_000 + (number >> 1) * 2}${number % 2 ? 'B1' : 'A1'}`,
      title: pick(['Loom', 'Shuttle for a loom', 'Dye vat']),
      text: sentence(5000 + below(count / 2), 40),
      parties: [party('applicant', pick(FIRMS)), party('inventor', pick(NAMES))],
      cites: some(3, () => numbered() + pick(['', 'A1', 'B1'])),
      otherIds: chance(0.2) ? [numbered()] : [],
      patent: {
        claims: sentence(6000 + number, 10),
        classes: [],
        family: chance(0.2) ? `f${below(3)}` : undefined,
      },
    }));
  }

  /** A copy that lacks something, which the whole one supplies if it comes later. */
  const partOf = (draft: Draft): Draft => ({
    ...draft,
    ...pick<Draft>([{ to: [] }, { title: '' }, { date: null }, { text: '', from: someone(), cites: [] }]),
  });

  return {
    below,
    chance,
    pick,
    some,
    drafts(messages: number, patentCount: number) {
      const whole = [...mail(messages), ...patents(patentCount)];
      return [...whole, ...whole.filter(() => chance(0.25)).map(partOf)]
        .map((draft) => ({ draft, place: random() }))
        .sort((a, b) => a.place - b.place)
        .map(({ draft }) => draft);
    },
  };
}
