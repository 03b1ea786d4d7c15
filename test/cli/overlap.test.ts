import { expect, test } from 'vitest';
import { mboxEntry, TEAMS } from '../office.ts';
import { workbench } from '../workbench.ts';
import { skein, skeinJson } from './skein.ts';

test('near copies are listed, and their difference is shown', async () => {
  const { add, file } = workbench();
  const offer = (price: number) =>
    mboxEntry(
      { From: 'ada@example.org', Date: `${price} Mar 2024 10:00 +0000`, Subject: 'Offer' },
      `We offer ${price} for the ${TEAMS.orchard.words} ${TEAMS.harbour.words}`,
    );
  await add('offers.mbox', offer(4) + offer(5));
  const { groups } = await skeinJson('near-copies', file);
  expect((await skein('diff', file, ...groups[0].documents)).stdout).toContain('We offer [-4-] {+5+} for');
});
