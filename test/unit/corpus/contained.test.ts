import { expect, test } from 'vitest';
import { findContainers } from '../../../app/corpus/overlap/contained.ts';

const ASKED = 'The kiln costs 1,200 a month.\n\nWe agree';
const PLAN = { name: 'plan.pdf', file: 1 };

const outlook = (text: string, from = 'Pomona, Ada') =>
  `Noted.\n\n-----Original Message-----\nFrom: ${from}\nSent: Monday, March 4, 2024 10:00 AM\nTo: Quince, Bram\nSubject: Kiln\n\n${text}`;

function isContained(earlier, later) {
  const first = {
    ...{ id: 1, title: 'Kiln', text: ASKED, messageId: 'a', marks: [], files: [] },
    sender: { name: 'Ada Pomona', address: 'ada@example.org' },
    ...earlier,
  };
  const second = { id: 2, title: 'RE: Kiln', text: outlook(first.text), marks: [], files: [], ...later };
  return findContainers([first, second]).has(1);
}

test.each([
  ['quoted below a header', {}, {}],
  ['wrapped anew', {}, { text: outlook('The kiln costs\n1,200 a month.\n\nWe agree') }],
  [
    'answered between its lines',
    {},
    { answers: 'a', text: '> The kiln costs 1,200 a month.\n\nToo much.\n\n> We agree' },
  ],
  ['forwarded with its file', { text: 'The plan is attached.', files: [PLAN] }, { files: [PLAN] }],
])('a message is contained when %s', (_, earlier, later) => {
  expect(isContained(earlier, later)).toBe(true);
});

test.each([
  ['a figure was changed', {}, { text: outlook(ASKED.replace('1,200', '1.200')) }],
  ['a sign was put in', {}, { text: outlook(ASKED.replace('1,200', '-1,200')) }],
  ['its end was cut', {}, { text: outlook('The kiln costs 1,200 a month.') }],
  ['its last sentence goes on', {}, { text: outlook(`${ASKED} with none of it`) }],
  ['the same few words are another’s', {}, { text: outlook(ASKED, 'Russet, Cleo') }],
  ['its subject is lost', { title: 'Kiln, do not sign' }, {}],
  ['its file was dropped', { files: [PLAN] }, {}],
  ['its file was changed', { files: [PLAN] }, { files: [{ ...PLAN, file: 2 }] }],
  [
    'its file is known only by name',
    { files: [{ ...PLAN, file: null }] },
    { files: [{ ...PLAN, file: null }] },
  ],
  ['it names a file that is not there', { text: `${ASKED}\n\n<<plan.pdf>>` }, {}],
  ['it speaks of a file that is not there', { text: 'The plan is attached.' }, {}],
  ['it could not be read whole', { marks: ['encrypted'] }, {}],
  ['it has no text', { text: '' }, {}],
])('a message is not contained when %s', (_, earlier, later) => {
  expect(isContained(earlier, later)).toBe(false);
});
