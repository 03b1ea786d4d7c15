import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeMailboxes } from './corpora.ts';
import { expect, test } from './fixtures.ts';
import { Workbench } from './workbench.ts';

test('an investigator gets from first search to hand-over', async ({ app, folder }) => {
  test.slow();
  const skein = new Workbench(app);
  const { page } = app;

  await test.step('import, and account for every message', async () => {
    await expect(skein.title).toHaveText('Skein');
    await skein.expectAccessible();
    const mailboxes = writeMailboxes(folder);
    const harbour = path.join(mailboxes, 'harbour.mbox');
    const secondAddress = 'Cc: Finn Bollard <fb@example.com>\nSubject: tide tables';
    writeFileSync(harbour, readFileSync(harbour, 'utf8').replace(/^Subject: tide tables$/m, secondAddress));
    await skein.startProject(folder, mailboxes);
    await expect(skein.button(/^Found 92/)).toBeVisible();
    await expect(skein.button(/^Kept 91/)).toBeVisible();
    await skein.button(/^Duplicates 1/).click();
    await skein.button('Read').click();
    await skein.tab('Source').click();
    await expect(skein.reader).toContainText('Found in 2 places');
    await skein.expectAccessible();
  });

  await test.step('see the subjects on the map', async () => {
    await skein.clusterInto(3);
    await skein.button('Open the map').click();
    await expect(page.locator('canvas').first()).toBeVisible();
    await skein.expectAccessible();
  });

  await test.step('name a subject, and see who dealt with it and when', async () => {
    await skein.show('Clusters');
    await expect(skein.clusters).toHaveCount(4);
    await skein.expectAccessible();
    await skein.clusters.nth(1).click();
    await expect(page.getByText('Cluster 1 · 31 messages')).toBeVisible();
    await skein.button('Rename').click();
    await skein.dialog.getByLabel('Name').fill('Harbour business');
    await page.keyboard.press('Enter');
    await expect(skein.title).toHaveText('Harbour business');
    await page.getByLabel('Note').fill('Look into the payments.');
    await page.getByLabel('Note').blur();
    await expect(skein.bars('People').first()).toHaveText(/Edda Keel\s*21/);
    await skein.expectAccessible();
    await skein.button('May 2024: 11 messages').click();
    await expect(skein.title).toHaveText('11 messages');
    await skein.expectAccessible();
    await skein.button('Back').click();
    await expect(page.getByLabel('Note')).toHaveValue('Look into the payments.');
  });

  await test.step('be told what a search means, and what it does not', async () => {
    const field = page.getByRole('searchbox', { name: 'Search', exact: true });
    await skein.search('payment form:edda');
    await expect(page.getByRole('alert').locator('mark')).toHaveText('form:');
    await expect(skein.title).toHaveText('Harbour business');
    await field.fill('fr');
    await page.getByRole('option', { name: /^from:/ }).click();
    await page.keyboard.type('edd');
    await expect(page.getByRole('listbox', { name: 'Completions' }).getByRole('option')).toHaveText([
      /^Edda Keel/,
    ]);
    await page.keyboard.press('ArrowDown');
    await skein.expectAccessible();
    await page.keyboard.press('Enter');
    await expect(field).toHaveValue(/^from:edda\S+@\S+ $/);
    await page.keyboard.type('not secret');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('region', { name: 'Filters' })).toContainText(
      /is from “edda.*” and does not contain “secret”/,
    );
    await skein.rows.first().click();
    await expect(skein.reader.locator('mark')).toHaveText(['Edda Keel']);
    await skein.button('Clear filters').click();
  });

  await test.step('count the hits of a list of terms, and keep one as a search', async () => {
    const menu = skein.button('Searches and hit report');
    await menu.click();
    await skein.button('Hit report…').click();
    await page.getByRole('textbox', { name: /^Terms/ }).fill('1. “payment”\n2. (secret');
    await skein.button('Count hits').click();
    await expect(page.getByRole('row', { name: /secret/ })).toContainText('Not searched');
    await skein.expectAccessible();
    const count = page
      .getByRole('row', { name: /payment/ })
      .getByRole('button')
      .first();
    const listed = `${await count.innerText()} messages`;
    await count.click();
    await expect(skein.title).toHaveText(listed);
    await menu.click();
    await skein.button('Save this search…').click();
    await page.getByRole('textbox', { name: 'Name' }).fill('Money');
    await page.keyboard.press('Enter');
    await skein.button('Clear filters').click();
    await page.getByRole('searchbox', { name: 'Search', exact: true }).click();
    await page.getByRole('option', { name: /^Money/ }).click();
    await expect(skein.title).toHaveText(listed);
    await skein.button('Clear filters').click();
  });

  await test.step('skip what replies contain', async () => {
    const skip = page.getByRole('switch', { name: 'Skip contained messages' });
    await skein.search('is:contained');
    await expect(skein.title).toHaveText('45 messages');
    await skein.rows.first().click();
    await skein.button(/^a later message from/).click();
    await expect(skein.reader.getByRole('heading', { level: 2 })).toContainText('Re: ');
    await skein.button('Clear filters').click();
    await skip.click();
    await expect(skein.title).toHaveText('46 messages');
    await skein.show('Review');
    await expect(page.getByText('45 skipped')).toBeVisible();
    await skip.click();
    await skein.show('Messages');
    await expect(skein.title).toHaveText('91 messages');
    await skein.rows.first().click();
    await skein.tab('Near copies').click();
    await expect(skein.reader).toContainText('It has no near copy.');
    await skein.button('Close the reader').click();
  });

  await test.step('search, read a thread and label what matters', async () => {
    await skein.search('"secret payment"');
    await expect(skein.title).toHaveText('2 messages');
    await skein.rows.first().click();
    await expect(skein.reader.locator('mark').first()).toContainText('secret');
    await page.getByRole('switch', { name: 'Show what cleaning removed' }).click();
    await expect(skein.reader.locator('del')).toContainText('> The ');
    await skein.expectAccessible();
    await skein.tab('Thread').click();
    await expect(skein.reader.getByRole('listitem')).toHaveText([
      /09:00.*Wholly contained in.*The [a-z ]+\.\s*$/s,
      /11:00\s*Yes, [^>]+secret payment[^>]+$/,
    ]);
    await skein.expectAccessible();
    await skein.button('Select all').click();
    await skein.labelSelection('hot');
    await expect(skein.rows).toContainText(['hot', 'hot']);
    await skein.button('Clear selection').click();
    await skein.button('Clear filters').click();
    await expect(skein.title).toHaveText('91 messages');
  });

  await test.step('mark a passage, and hand over the chronology in the zone of the case', async () => {
    await skein.search('"secret payment"');
    await expect(skein.title).toHaveText('2 messages');
    await skein.rows.first().click();
    await skein.tab('Text').click();
    await skein.reader.locator('p mark').first().selectText();
    await page.keyboard.press('f');
    await skein.dialog.getByLabel('Note').fill('They knew.');
    await skein.dialog.getByLabel('Date of the event').fill('2 May 2024 23:30');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('list', { name: 'Its findings' })).toContainText('They knew.');
    await skein.button('Clear filters').click();
    await skein.show('Settings');
    await page.getByLabel('Time zone of this project').fill('Tokyo');
    await page.keyboard.press('Enter');
    await skein.show('Chronology');
    await expect(page.getByRole('list', { name: 'Findings', exact: true })).toContainText(
      /3 May 2024, 08:30\s*They knew.\s*“secret/,
    );
    await skein.expectAccessible();
    expect(await skein.save(folder, 'events.pdf', skein.button('Chronology as PDF'))).toMatch(/^%PDF/);
  });

  await test.step('find who bridges the subjects, and join two addresses', async () => {
    await skein.show('People');
    await expect(page.getByRole('row').nth(1)).toHaveText(/Olga Overseer\s*3/);
    await skein.expectAccessible();
    await skein.rows.filter({ hasText: 'Dirk Wharf' }).click();
    await skein.button('Merge…').click();
    await skein.dialog.getByRole('textbox').fill('skipper');
    await skein.dialog.getByRole('button', { name: /^Skipper/ }).click();
    await skein.expectAccessible();
    await skein.button('Merge').click();
    await expect(skein.button('Sent 11')).toBeVisible();
    await skein.expectAccessible();
    const sent = page
      .getByRole('table', { name: 'Correspondents' })
      .getByTitle(/from Dirk Wharf to/)
      .first();
    const count = (await sent.innerText()).trim();
    await sent.click();
    await expect(skein.title).toHaveText(`${count} messages`);
    await expect(page.getByRole('region', { name: 'Filters' })).toContainText('Dirk Wharf to');
    await skein.button(/^Back/).click();
    await skein.button('Sent 11').click();
    await expect(skein.title).toHaveText('11 messages');
    await skein.button('Clear filters').click();
  });

  await test.step('follow the strongest tie to its messages', async () => {
    await skein.show('People');
    await skein.tab('Ties').click();
    await expect(page.locator('[data-dots]:not([data-dots="0"])')).toBeAttached();
    const strongest = skein.rows.first();
    const count = await strongest.locator('.number').first().innerText();
    await strongest.click();
    await expect(page.getByRole('heading', { level: 2 }).first()).toContainText(`${count} messages`);
    await skein.expectAccessible();
  });

  await test.step('check the custodians, accept a likely merge, and say who is inside and who is counsel', async () => {
    await skein.tab('Custodians').click();
    await expect(page.getByRole('tabpanel')).toContainText(/harbour\s*31/);
    await skein.tab('Everyone').click();
    await skein.button('Likely merges…').click();
    await expect(skein.dialog).toContainText('fb@example.com');
    await page.keyboard.press('y');
    await expect(skein.dialog.getByRole('status')).toContainText('Finn Bollard');
    await page.keyboard.press('Escape');
    await skein.tab('Domains').click();
    await skein.button('Confirm example.org').click();
    await page.getByLabel('Name a person as counsel').fill('olga');
    await skein.button(/^Olga Overseer/).click();
    await skein.search('mail:inbound');
    await skein.show('Messages');
    await expect(skein.rows).toContainText(['tide tables']);
    await expect(skein.title).toHaveText('1 message');
  });

  await test.step('tag as privileged the mail with counsel, and a question that a reply quotes', async () => {
    await skein.search('mail:counsel OR (from:edda since:2024-05-02 until:2024-05-03)');
    await expect(skein.title).toHaveText('7 messages');
    await skein.button('Select all').click();
    await skein.button('Tag…').click();
    await skein.dialog.getByLabel('Tag name').fill('Privileged');
    await skein.button('Add to 7 messages').click();
    await expect(skein.notices).toContainText('Privileged');
    await skein.button('Clear selection').click();
    await skein.button('Clear filters').click();
  });

  const labelled = (count: number) => expect(skein.button(`${count} labelled`)).toBeVisible();

  await test.step('label by keyboard, one and several at a time', async () => {
    await skein.show('Review');
    await expect(skein.button('Train')).toBeDisabled();
    await expect(skein.reader).toBeVisible();
    await skein.review('Space', 'j');
    await expect(skein.rows.nth(1)).toHaveClass(/current/);
    for (const [query, keys] of [
      ['apple', ['n', ...'cold', 'Enter', '2', '2']],
      ['stage', ['2', '2', '2']],
      ['crane', ['x', 'j', 'x', 'j', 'x', 'j', 'x', '1']],
    ] as const) {
      await skein.search(query);
      await expect(skein.reader.locator('mark').first()).toHaveText(query);
      await expect(skein.rows.first()).toHaveClass(/current/);
      await expect(skein.rows.first()).toContainText(query);
      await skein.review(...keys);
    }
    await labelled(12);
    await skein.expectAccessible();
    await skein.button('Clear filters').click();
    await skein.button('12 labelled').click();
    await expect(skein.bars('Labels')).toHaveText([/cold\s*6/, /hot\s*6/]);
  });

  await test.step('train, and accept the likeliest prediction', async () => {
    await skein.button('Train').click();
    await expect(skein.button('Train again')).toBeEnabled({ timeout: 120_000 });
    await skein.button('Most likely').click();
    await page.getByLabel('Predicted label').selectOption('hot');
    await expect(skein.rows.filter({ hasText: 'cold' })).toHaveCount(0);
    await expect(skein.reader).toContainText('Predicted: hot');
    await expect(skein.reader).toContainText('Harbour business');
    await skein.expectAccessible();
    await page.getByLabel('Predicted label').press('a');
    await expect(page.getByLabel('Predicted label')).toHaveValue('hot');
    await labelled(13);
  });

  await test.step('validate on a random sample, with the predictions hidden', async () => {
    await skein.button('Validation').click();
    await skein.button('Draw a sample…').click();
    await skein.dialog.getByLabel('How many').fill('8');
    await page.keyboard.press('Enter');
    await expect(skein.rows).toHaveCount(8);
    await expect(skein.rows).toContainText(Array(8).fill('→'));
    await expect(page.getByTitle('Predicted', { exact: true })).toHaveCount(0);
    await expect(skein.reader).not.toContainText('Predicted');
    for (const row of await skein.rows.all()) {
      await expect(row).toHaveClass(/current/);
      await skein.review((await row.getByTitle('Harbour business').count()) > 0 ? '1' : '2');
    }
    await skein.button('Finish and show the figures').click();
    const overall = page.getByRole('row', { name: 'Right overall' }).getByRole('button');
    await expect(overall).toHaveText(/^\s*\d+% to \d+%\s*\d of 8/);
    await skein.expectAccessible();
    await overall.click();
    await expect(skein.title).toHaveText('8 messages');
    await skein.button('Clear filters').click();
    for (const screen of ['Predict', 'Settings']) {
      await skein.show(screen);
      await expect(skein.title).toHaveText(screen);
      await skein.expectAccessible();
    }
  });

  await test.step('hand over a report with pseudonyms, and the messages that matter', async () => {
    await skein.show('Export');
    await expect(skein.preview).toContainText('Edda Keel');
    await page.getByRole('switch', { name: 'Replace people by pseudonyms' }).click();
    await expect(skein.preview).toContainText('Person 1');
    await page.getByRole('switch', { name: 'Include my notes on clusters' }).click();
    await skein.expectAccessible();
    const report = await skein.save(folder, 'report.html', skein.button('Save as HTML'));
    for (const text of ['Harbour business', 'Look into the payments.']) expect(report).toContain(text);
    expect(report).not.toContain('Edda Keel');

    await skein.search('"secret payment"');
    await expect(skein.title).toHaveText('2 messages');
    await skein.button('Select all').click();
    await skein.selection.getByRole('button', { name: 'Export' }).click();
    await skein.expectAccessible();
    const mail = await skein.save(folder, 'hot.mbox', skein.button('Mail as MBOX'));
    expect(mail.match(/^Subject: Re: /gm)).toHaveLength(2);
  });

  await test.step('hand the same messages over as a load file, past a match with what is withheld', async () => {
    await skein.button('Load file as DAT').click();
    await skein.dialog.getByLabel('Prefix').fill('HARBOUR');
    await app.willSaveAs(path.join(folder, 'Production'));
    await skein.button('Export…').click();
    await expect(skein.dialog.getByRole('listitem')).toHaveText([/quotes “The [a-z ]+” from the withheld/]);
    await skein.expectAccessible();
    await skein.dialog.getByLabel('Allow').check();
    await skein.button('Export…').click();
    await expect(skein.notices).toContainText('HARBOUR0000001; 1 document withheld, and 1 document allowed');
    const read = (name: string) => readFileSync(path.join(folder, 'Production', name), 'utf8');
    expect(read('loadfile.dat').match(/þRe: /g)).toHaveLength(1);
    expect(read('privilege-log.csv')).toMatch(/Olga Overseer.*Privileged/);
  });
});
