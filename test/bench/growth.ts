import { join } from 'node:path';
import { formatCount } from '../../app/wording/format.ts';
import { type MailGrowth, measureFolderGrowth, measureGrowth } from './generated-mail/heaps.ts';
import { createMailGenerator } from './generated-mail/messages.ts';
import { type BenchOptions, printTable } from './harness.ts';

function row(name: string, count: number, { meanBytes, words, addresses }: MailGrowth) {
  const growths = [words, addresses].flatMap(({ distinct, exponent }) => [
    formatCount(distinct),
    exponent.toFixed(2),
  ]);
  return [name, formatCount(count), formatCount(Math.round(meanBytes)), ...growths];
}

/** How words and people grow in real mail and in that of `scale`. `--messages=N,…` adds larger generated corpora. */
export function run({ data, settings }: BenchOptions): void {
  const real = measureFolderGrowth(join(data, 'enron-inboxes'));
  const sizes = [real.count, ...(settings.messages?.split(',').map(Number) ?? [])];
  printTable(
    'Heaps’ law, from a tenth of the messages to all',
    ['Corpus', 'Messages', 'Bytes each', 'Words', 'Exponent', 'Addresses', 'Exponent'],
    [
      row('enron-inboxes', real.count, real),
      ...sizes.map((size) => row('Generated', size, measureGrowth(size, createMailGenerator()))),
    ],
  );
}
