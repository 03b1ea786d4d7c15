import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { writeMailboxes } from './corpora.ts';
import { expect, test } from './fixtures.ts';
import { makeProject, runSkein } from './projects.ts';
import { Workbench } from './workbench.ts';

async function makeCase(folder: string) {
  const project = path.join(folder, 'Case.skein');
  await runSkein('import', project, writeMailboxes(folder));
  await runSkein('cluster', project, '--k', '3');
  return project;
}

test('clusters can be steered, and each step undone', async ({ launch, folder }) => {
  const skein = new Workbench(await launch(await makeCase(folder)));
  const { app, page } = skein;
  await skein.show('Clusters');
  await skein.clusters.nth(1).click();

  // A double click, and then two presses that come before the button is disabled.
  for (const press of [
    () => skein.button('Split').dblclick(),
    () => skein.button('Split').evaluate((button: HTMLElement) => [button.click(), button.click()]),
  ]) {
    const before = (await app.call('jobs.list', {})).length;
    await press();
    await expect(skein.clusters).toHaveCount(5);
    expect(
      (await app.call('jobs.list', {})).slice(before).filter(({ name }) => name === 'steer'),
    ).toHaveLength(1);
    await app.chooseMenuItem('undo');
    await expect(skein.clusters).toHaveCount(4);
  }

  await skein.button('Split').focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Enter');
  await expect(skein.clusters).toHaveCount(5);
  await expect(skein.button('Split')).toBeFocused();
  await app.chooseMenuItem('undo');
  await expect(skein.clusters).toHaveCount(4);
  await expect(page.getByText('Cluster 1 · 31 messages')).toBeVisible();

  const removal = skein.button('Remove “ferry” from the analysis');
  await removal.click();
  await expect(removal).toBeHidden();
  await expect(skein.button('quay')).toBeVisible();
  await skein.notices.getByRole('button', { name: 'Undo' }).click();
  await expect(removal).toBeVisible();

  await skein.button('Merge…').click();
  await skein.dialog.getByRole('checkbox').first().check();
  await skein.button('Merge').click();
  await expect(page.getByText('Cluster 1 · 61 messages')).toBeVisible();

  await skein.clusters.first().click();
  await skein.button('Seed a cluster…').click();
  await skein.dialog.getByLabel('Words').fill('crane, berth, cargo');
  await page.keyboard.press('Enter');
  await expect(skein.title).toHaveText('3 clusters');

  await test.step('a filter and a name without an heir are kept, and the name can be given to a cluster', async () => {
    await app.call('jobs.run', { name: 'cluster', params: { k: 4 } });
    await expect(skein.title).toHaveText('4 clusters');
    const { id: run, clusters } = await app.call('runs.get', {});
    const { id, size } = clusters[1];
    await app.call('edit.cluster', { run, cluster: id, name: 'Shipping', note: 'Ask customs' });
    await page
      .getByRole('row', { name: /Shipping/ })
      .getByRole('button', { name: String(size), exact: true })
      .click();
    await app.call('jobs.run', { name: 'cluster', params: { k: 1 } });
    await expect(page.getByText(`${id} of run ${run}`).first()).toBeVisible();
    await expect(page.getByText(new RegExp(`^${size} (of \\d+ )?messages`)).first()).toBeVisible();
    await skein.show('Clusters');
    await expect(page.getByText('Ask customs')).toBeVisible();
    await skein.button('Give to a cluster…').click();
    await skein.dialog.getByRole('radio').check();
    await skein.button('Give').click();
    await expect(skein.clusters.nth(1)).toContainText('Shipping');
    await expect(page.getByText('Names and notes without a cluster')).toBeHidden();
    await app.call('jobs.run', { name: 'remove', params: { filter: { documents: [1] } } });
    await expect(page.getByText('Ask customs')).toBeVisible();
  });
});

test('labels made by keyboard can be undone, and are there after a restart', async ({ launch, folder }) => {
  const project = await makeCase(folder);
  const skein = new Workbench(await launch(project));
  const labelled = skein.rows.filter({ hasText: 'privileged' });
  await skein.show('Messages');
  await skein.page.getByRole('listbox').focus();
  for (const key of ['ArrowDown', 'Shift+ArrowDown', 'ArrowDown', 'ArrowDown', 'Space'])
    await skein.page.keyboard.press(key);
  await skein.labelSelection('privileged');
  await expect(labelled).toHaveCount(3);
  await expect(skein.rows.nth(2)).not.toContainText('privileged');

  await skein.app.chooseMenuItem('undo');
  await expect(labelled).toHaveCount(0);
  await skein.app.chooseMenuItem('redo');
  await expect(labelled).toHaveCount(3);

  const { page, reader, dialog } = skein;
  const itsTags = reader.getByRole('list', { name: 'Its tags' }).getByRole('button');
  await test.step('replacing labels asks first, with the count', async () => {
    await skein.selection.getByRole('button', { name: 'Label' }).click();
    await page.getByLabel('Label name').fill('junk');
    await page.keyboard.press('Enter');
    await expect(dialog).toContainText('3 messages labelled “privileged”');
    await skein.button('Cancel').click();
    await expect(labelled).toHaveCount(3);
  });

  await test.step('a selection is tagged, and keys tag and note what is being read', async () => {
    await page.getByRole('listbox').focus();
    await page.keyboard.press('t');
    await page.getByLabel('Tag name').fill('hot');
    await page.keyboard.press('Enter');
    await expect(itsTags).toHaveText(['hot']);
    await skein.button('Tag…').click();
    await dialog.getByLabel('Tag name').fill('HOT');
    await expect(dialog).toContainText('“hot” will be added to 2 messages; 1 had it already');
    await skein.button('Add to 2 messages').click();
    await expect(skein.rows.getByTitle('hot')).toHaveCount(3);

    await skein.button('Tags').click();
    await skein.button(/^Rename tags/).click();
    await skein.button('Rename hot').click();
    await dialog.getByLabel('Name', { exact: true }).fill('urgent');
    await page.keyboard.press('Enter');
    await expect(skein.button('Rename urgent')).toBeVisible();
    await skein.button('Close').click();
    await expect(itsTags).toHaveText(['urgent']);
    await page.getByRole('listbox').focus();
    await page.keyboard.press('Alt+1');
    await expect(itsTags).toHaveCount(0);

    await page.keyboard.press('w');
    await expect(reader.getByLabel('Your note on it')).toBeFocused();
    await page.keyboard.type('Ask what it was for');
    await page.keyboard.press('Escape');
    await page.keyboard.press('ArrowUp');
    await expect(reader.getByLabel('Your note on it')).toBeHidden();
    await page.keyboard.press('ArrowDown');
    await expect(reader.getByLabel('Your note on it')).toHaveValue('Ask what it was for');
  });

  await skein.button('Close the reader').click();
  await expect(skein.page.getByRole('listbox')).toBeFocused();
  await skein.notices.getByRole('button', { name: 'Dismiss' }).click();
  await expect(skein.page.getByRole('listbox')).toBeFocused();

  await skein.app.close();
  const later = new Workbench(await launch());
  await later.button(/^Case/).click();
  await later.show('Messages');
  await later.bars('Labels').first().click();
  await expect(later.title).toHaveText('3 messages');
  await expect(later.rows.getByTitle('Has a note')).toHaveCount(1);
  await later.bars('Tags').first().click();
  await expect(later.title).toHaveText('2 messages');
});

test('a search can be set aside and restored, and removal takes messages out for good', async ({
  launch,
  folder,
}) => {
  const skein = new Workbench(await launch(await makeCase(folder)));
  await skein.search('secret');
  await skein.button('Set aside…').click();
  await skein.dialog.getByLabel('Reason').fill('Personal');
  await skein.dialog.getByRole('button', { name: 'Set aside' }).click();
  await expect(skein.page.getByRole('heading', { name: 'No messages match' })).toBeVisible();
  await skein.button('2 more set aside').click();
  await expect(skein.title).toHaveText('2 messages');
  await skein.button('Remove filter Also those set aside').click();
  await skein.button('2 set aside').click();
  await skein.button('Restore Personal').click();
  await expect(skein.dialog).toContainText('Nothing is set aside');
  await skein.button('Close').click();
  await expect(skein.title).toHaveText('2 messages');

  await skein.button('Select all').click();
  await skein.button('Remove…').click();
  await expect(skein.dialog).toContainText('1 clustering');
  await skein.button('Remove').click();
  await expect(skein.title).toHaveText('89 messages');
  await skein.search('secret');
  await expect(skein.page.getByRole('heading', { name: 'No messages match' })).toBeVisible();
  await skein.show('Clusters');
  await expect(skein.button('Find clusters')).toBeVisible();
});

test('a note is saved as it is typed, and a notice undoes only the edit that it names', async ({
  launch,
  folder,
}) => {
  const project = await makeCase(folder);
  const skein = new Workbench(await launch(project));
  const { app, page } = skein;
  const note = page.getByRole('textbox', { name: 'Note' });
  const openCluster = async () => {
    await skein.show('Clusters');
    await skein.clusters.nth(1).click();
  };
  await openCluster();
  await skein.button('Rename').click();
  await skein.dialog.getByRole('textbox').fill('Port');
  await page.keyboard.press('Enter');
  await expect(skein.title).toHaveText('Port');
  await note.fill('Ask the pilot');
  await skein.notices.getByRole('button', { name: 'Undo' }).click();
  await expect(skein.notices).toContainText('other edits since');
  await app.chooseMenuItem('undo');
  await expect(note).toHaveValue('');

  // The project is closed while the first letter's save is still under way.
  await note.evaluate((field: HTMLTextAreaElement) => {
    for (const letter of 'Ask customs') {
      field.value += letter;
      field.dispatchEvent(new Event('input', { bubbles: true }));
    }
    field.dispatchEvent(new KeyboardEvent('keydown', { ctrlKey: true, bubbles: true }));
    return globalThis.skein.call('shell.closeProject', {});
  });
  await expect(skein.button('Choose files')).toBeVisible();
  await app.willPick(project);
  await app.chooseMenuItem('open-project');
  await openCluster();
  await expect(note).toHaveValue('Ask customs');
  expect(app.pageErrors).toEqual([]);
});

test('a colleague’s work is merged by a drop, and a conflict is settled and sent back', async ({
  launch,
  folder,
}) => {
  const mine = await makeProject(folder);
  const [theirs, work] = ['theirs.skein', 'theirs.json'].map((name) => path.join(folder, name));
  copyFileSync(mine, theirs);
  await Promise.all([
    runSkein('note', mine, '--id', 'd1', '--set', 'Ask the pilot'),
    runSkein('note', theirs, '--id', 'd1', '--id', 'd2', '--set', 'Ask customs'),
  ]);
  const [app] = await Promise.all([
    launch(mine),
    runSkein('export', theirs, '--what', 'work', '--out', work),
  ]);
  const skein = new Workbench(app);
  await skein.show('Export');
  await app.drop(work);
  await expect(skein.dialog).toContainText('Added 1 note.');
  await skein.button('Settle 1 conflict…').click();
  await expect(skein.dialog).toContainText(/Ask the pilot.*Ask customs/s);
  await skein.button('Keep both').click();
  await expect(skein.dialog).toContainText('All settled');
  await app.page.keyboard.press('Escape');

  await skein.button('Data files').click();
  const sent = await skein.save(folder, 'mine.json', skein.button('Work as JSON'));
  expect(sent).toMatch(/Ask (the pilot|customs)\\n\\nAsk /);
  await app.chooseMenuItem('undo');
  await expect(app.page.getByRole('region', { name: 'Conflicts' })).toContainText('1 conflict');
});

test('an export holds only what was chosen, across steering and a restart', async ({ launch, folder }) => {
  const project = await makeCase(folder);
  const skein = new Workbench(await launch(project));
  const { app, page } = skein;
  const second = page.getByRole('checkbox', { name: /^2\. / });
  await app.call('edit.cluster', {
    run: 1,
    cluster: 1,
    name: 'Zelenko business',
    note: 'Ask about the payments',
  });
  await app.call('edit.cluster', { run: 1, cluster: 2, name: 'Privileged', note: 'Our weakest point' });
  await skein.show('Export');
  await expect(skein.preview).toContainText('Privileged');
  await expect(skein.preview).not.toContainText('Our weakest point');
  await second.uncheck();
  await page.getByRole('switch', { name: 'Include my notes on clusters' }).click();
  await page.getByRole('switch', { name: 'Replace people by pseudonyms' }).click();
  await expect(skein.preview).toContainText('[name] business');
  await page.getByText(/^Words that may be names/).click();
  await page.getByRole('checkbox', { name: 'zelenko', exact: true }).uncheck();
  await expect(skein.preview).toContainText('Zelenko business');
  await skein.show('Clusters');
  await skein.show('Export');
  await expect(second).not.toBeChecked();

  await skein.show('Clusters');
  await skein.clusters.nth(3).click();
  await app.call('jobs.run', { name: 'steer', params: { change: { action: 'merge', clusters: [1, 3] } } });
  await expect(page.getByText(/^Cluster 1 · /)).toBeVisible();
  await app.chooseMenuItem('undo');
  await expect(page.getByText(/^Cluster 3 · /)).toBeVisible();

  await skein.show('Export');
  await app.call('jobs.run', { name: 'steer', params: { run: 1, change: { action: 'split', cluster: 1 } } });
  await expect(page.getByText('The clusters have changed since')).toBeVisible();
  await app.close();

  const again = new Workbench(await launch(project));
  await again.show('Export');
  await expect(again.page.getByRole('checkbox', { name: /Privileged/ })).not.toBeChecked();
  const report = await again.save(folder, 'report.html', again.button('Save as HTML'));
  for (const text of ['Person 1', 'Ask about the payments']) expect(report).toContain(text);
  expect(report).not.toMatch(/Privileged|weakest|Edda/);

  await again.search('"secret payment"');
  await again.button('Select all').click();
  await again.selection.getByRole('button', { name: 'Export' }).click();
  const { length } = await again.app.call('documents.find', { filter: { query: '"secret payment"' } });
  await again.button('Map in another format').click();
  const map = await again.save(folder, 'map.svg', again.page.getByRole('menuitem', { name: 'SVG' }));
  expect(map.match(/h0/g)).toHaveLength(length);
  await again.button('All tables in another format').click();
  const tables = await again.save(folder, 'tables.json', again.page.getByRole('menuitem', { name: 'JSON' }));
  expect(JSON.parse(tables).clusters.reduce((sum, { size }) => sum + size, 0)).toBe(length);
  expect(tables).not.toMatch(/weakest|Ask about/);
});
