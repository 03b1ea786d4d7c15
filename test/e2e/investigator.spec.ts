import { writeMailboxes } from './corpora.ts';
import { expect, test } from './fixtures.ts';
import { Workbench } from './workbench.ts';

test('an investigator gets from mailboxes to a report', async ({ app, folder }) => {
  test.slow();
  const skein = new Workbench(app);
  const { page } = app;

  await test.step('import, and account for every message', async () => {
    await expect(skein.title).toHaveText('Skein');
    await skein.expectAccessible();
    await skein.startProject(folder, writeMailboxes(folder));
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

  await test.step('search, read a thread and label what matters', async () => {
    await skein.search('"secret payment"');
    await expect(skein.title).toHaveText('2 messages');
    await skein.rows.first().click();
    await expect(skein.reader.locator('mark').first()).toContainText('secret');
    await page.getByRole('switch', { name: 'Show what cleaning removed' }).click();
    await expect(skein.reader.locator('del')).toContainText('> The ');
    await skein.expectAccessible();
    await skein.tab('Thread').click();
    await expect(skein.reader.getByRole('listitem')).toHaveText([/^\s*(?!Re:)\w/, /^\s*Re: /]);
    await skein.button('Select all').click();
    await skein.labelSelection('hot');
    await expect(skein.rows).toContainText(['hot', 'hot']);
    await skein.button('Clear selection').click();
    await skein.button('Clear filters').click();
  });

  await test.step('find who spans the subjects, and join two addresses', async () => {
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
    await skein.button('Sent 11').click();
    await expect(skein.title).toHaveText('11 messages');
    await skein.button('Clear filters').click();
  });
});
