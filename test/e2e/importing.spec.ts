import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './fixtures.ts';
import { Workbench } from './workbench.ts';

test('a table with unusual column names is mapped by hand', async ({ app, folder }) => {
  const skein = new Workbench(app);
  const table = path.join(folder, 'register.csv');
  const rows = Array.from({ length: 12 }, (_, row) => `K${row};${row % 2 ? 'pear cider' : 'ferry quay'};x`);
  writeFileSync(table, ['Akte;Wortlaut_frei;Sonstiges', ...rows].join('\n'));

  await app.willPick(table);
  await skein.button('Choose files').click();
  await expect(skein.dialog.getByRole('cell', { name: 'pear cider' }).first()).toBeVisible();
  await expect(skein.dialog).toContainText('choose its text column');
  await expect(skein.button('Import')).toBeDisabled();
  await expect(skein.dialog.getByRole('heading', { name: 'Import', exact: true })).toBeFocused();
  await skein.expectAccessible();
  await skein.dialog.getByRole('combobox', { name: 'Id', exact: true }).selectOption('Akte');
  await skein.dialog.getByRole('combobox', { name: 'Text', exact: true }).selectOption('Wortlaut_frei');
  await expect(skein.dialog.getByRole('columnheader', { name: 'Wortlaut_frei Text' })).toBeVisible();

  await test.step('the mapping outlasts a dismissed save dialog and a name that is taken', async () => {
    await app.willSaveAs('');
    await skein.button('Import').click();
    await expect(skein.button('Import')).toBeEnabled();
    writeFileSync(path.join(folder, 'Taken.skein'), '');
    await app.willSaveAs(path.join(folder, 'Taken.skein'));
    await skein.button('Import').click();
    await expect(skein.dialog).toContainText('already exists');
  });

  await test.step('the ledger is shown, though the news of the project comes late', async () => {
    await app.electron.evaluate(({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      const send = webContents.send.bind(webContents);
      let held: unknown;
      webContents.send = (channel, event) => {
        if (event.type === 'shell') held = event;
        else send(channel, event);
        if (!held || !event.jobs?.some(({ name }) => name === 'import')) return;
        webContents.send = send;
        send(channel, held);
      };
    });
    await app.willSaveAs(path.join(folder, 'Register.skein'));
    await skein.button('Import').click();
    await expect(skein.button(/^Kept 12/)).toBeVisible();
    await expect(skein.button('Open the map')).toBeVisible({ timeout: 60_000 });
  });

  await skein.search('cider');
  await expect(skein.title).toHaveText('6 documents');
  await expect(skein.rows.first()).toContainText('K1');

  await test.step('the table is read again with another column, and a second one is taken out', async () => {
    const extra = path.join(folder, 'extra.csv');
    writeFileSync(extra, 'id,text\nE1,pear cider');
    await app.drop(extra);
    await expect(skein.button(/^Kept 13/)).toBeVisible();
    await skein.button('Change extra.csv').first().click();
    await app.page.getByRole('menuitem', { name: 'Take out…' }).click();
    await expect(skein.dialog).toContainText('With it go 1 document,');
    await skein.button('Take out').click();
    await expect(skein.button(/^Kept 12/)).toBeVisible();

    await skein.button('Change register.csv').first().click();
    await app.page.getByRole('menuitem', { name: 'Read again…' }).click();
    await expect(skein.dialog.getByRole('columnheader', { name: 'Akte Id' })).toBeVisible();
    await skein.dialog.getByRole('combobox', { name: 'Title', exact: true }).selectOption('Sonstiges');
    await expect(skein.dialog.getByRole('columnheader', { name: 'Sonstiges Title' })).toBeVisible();
    await skein.button('Read again').click();
    await expect(app.page.getByText('Corrected 12 documents')).toBeVisible();
  });

  await test.step('a second batch lists what it added, and joins the clusters as they were steered', async () => {
    await app.call('jobs.run', { name: 'steer', params: { change: { action: 'seed', words: ['cider'] } } });
    const seeded = await app.call('runs.get');
    const batch = path.join(folder, 'batch.csv');
    writeFileSync(batch, ['id;text', 'K1;pear cider', 'K20;cider quay', 'K21;ferry pear'].join('\n'));
    await app.drop(batch);
    await expect(skein.notices).toContainText('Added 2 of 3 records; 2 placed in the current clusters.');
    await skein.button('Update the clusters').click();
    await expect(skein.button('Open the map')).toBeVisible({ timeout: 60_000 });
    expect((await app.call('runs.get'))?.steering?.parent).toBe(seeded?.id);
    await app.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].setContentSize(1024, 640),
    );
    await skein.button(/^Duplicates 1/).click();
    await expect(skein.button('Read')).toBeInViewport();
    await app.page
      .getByRole('row', { name: /^batch/ })
      .first()
      .getByRole('button', { name: '2' })
      .click();
    await expect(skein.title).toHaveText('2 documents');
  });

  await test.step('an import that was stopped elsewhere shows above the screen, and is finished from there', async () => {
    const late = path.join(folder, 'late.csv');
    writeFileSync(late, 'id,text\nK30,pear quay\nK31,cider ferry\n');
    const stopping = `
      const [service, file, input] = process.argv.slice(2);
      const project = new (await import(service)).ProjectService(file);
      const onProgress = ({ stage }) => stage === 'Counting words' && process.exit();
      await project.run('import', { inputs: [input] }, { onProgress });`;
    const service = new URL('../../app/project/service.ts', import.meta.url).href;
    const script = path.join(folder, 'stop.mjs');
    writeFileSync(script, stopping);
    execFileSync(process.execPath, [script, service, path.join(folder, 'Register.skein'), late]);
    const notice = app.page.getByRole('region', { name: 'Unfinished import' });
    await expect(notice).toContainText('late.csv', { timeout: 30_000 });
    await app.willAgree(false);
    expect(await app.call('shell.pickUnfinished')).toBe(false);
    await expect(app.call('jobs.run', { name: 'import', params: { inputs: [late] } })).rejects.toThrow(
      'picked',
    );
    await app.willAgree(true);
    await skein.button('Finish the import').click();
    await expect.poll(async () => (await app.call('ledger.summary')).unfinished).toBe(false);
    await expect(notice).toBeHidden();
  });
});

test('an empty folder gets one sentence and another chance', async ({ app, folder }) => {
  const skein = new Workbench(app);
  const empty = path.join(folder, 'empty');
  mkdirSync(empty);
  await app.willPick(empty);
  await skein.button('Choose a folder').click();
  await expect(app.page.getByRole('alert')).toContainText(`The folder ${empty} holds no files.`);
  await expect(skein.title).toHaveText('Skein');
  await expect(skein.button('Choose a folder')).toBeVisible();
});

test('the sample opens on its map, with a tree of topics', async ({ app, folder }) => {
  test.slow();
  const skein = new Workbench(app);
  const { page } = app;
  await skein.button(/^Open the sample/).click();
  await expect(app.page.locator('canvas').first()).toBeVisible({ timeout: 150_000 });
  expect((await app.call('runs.get'))?.clusters.length).toBeGreaterThan(3);

  const topics = await app.call('topics.list', { filter: {} });
  const largestBelow = (parent: number | null) =>
    topics.filter((node) => node.parent === parent).sort((a, b) => b.size - a.size)[0];
  const cluster = largestBelow(null);
  const topic = largestBelow(cluster.id);
  const panel = page.getByRole('complementary', { name: 'Behind the map' });
  const items = page.getByRole('treeitem');
  const messages = (count: number) => `${count.toLocaleString('en-GB')} messages`;

  await test.step('choose a topic by keyboard, and tag it', async () => {
    await expect(items.filter({ hasNotText: 'Unassigned' })).toHaveCount(
      topics.filter(({ parent }) => parent === null).length,
    );
    await items.first().press('ArrowRight');
    await page.keyboard.press('ArrowDown');
    await expect(items.nth(1)).toBeFocused();
    await skein.expectAccessible();
    await page.keyboard.press('Enter');
    await expect(panel.getByRole('heading')).toHaveText(topic.name);
    await expect(panel).toContainText(messages(topic.size));
    await expect(panel.getByRole('term')).toContainText(['When', 'People', 'Most typical']);
    await skein.button('Tag…').click();
    await page.getByLabel('Tag name').fill('matter');
    await skein.button(`Add to ${messages(topic.size)}`).click();
    await expect(skein.dialog).toBeHidden();
    await skein.button('Back').click();
    await expect(items.first()).toHaveAttribute('aria-expanded', 'true');
  });

  await test.step('a search shows the topics that hold its hits', async () => {
    await skein.search(`tag:matter topic:${topic.id}`);
    await expect(skein.title).toHaveText(messages(topic.size));
    await skein.button('Show on the map').click();
    await expect(items.first()).toContainText(String(topic.size));
    await expect(items.and(page.locator('[aria-level="1"]'))).toHaveCount(1);
    await expect(skein.bars('Topics with most matches').first()).toHaveText(/ (\d+) of \1$/);
    await skein.button('Clear filters').click();
  });

  await test.step('a burst filters to its node and time, and a topic’s name shows everywhere', async () => {
    await page.getByRole('application').press('0');
    await page.getByRole('switch', { name: 'Over time' }).click();
    const overTime = page.getByRole('region', { name: 'Over time' });
    await expect(overTime.getByRole('heading')).toHaveText('Clusters');
    const burst = overTime.getByRole('button', { name: /^Burst/ }).first();
    const [, count] = /: (\S+ messages)/.exec((await burst.getAttribute('title'))!)!;
    await skein.expectAccessible();
    await burst.click();
    await expect(panel).toContainText(`${count} within the filter`);
    await skein.button('Clear filters').click();
    await skein.button('Close the list').click();

    await items.nth(1).click();
    await skein.button('Rename').click();
    await skein.dialog.getByLabel('Name').fill('My matter');
    await skein.button('Save').click();
    await expect(panel.getByRole('heading')).toHaveText('My matter');
    await expect(overTime.getByRole('heading')).toHaveText('My matter');
    await app.call('history.undo');
    await expect(panel.getByRole('heading')).toHaveText(topic.name);
    await skein.button('Close the list').click();
  });

  await test.step('the report and the data files have the tree', async () => {
    await skein.show('Export');
    const rows = skein.preview.locator('#topics tbody tr');
    const upper = topics.filter(({ parent }) => !topics.find(({ id }) => id === parent)?.parent);
    await expect(rows).toHaveCount(upper.length, { timeout: 60_000 });
    await page.getByLabel('Depth of topics').selectOption({ index: 1 });
    await expect(rows).toHaveCount(topics.length, { timeout: 60_000 });
    await skein.button('Data files').click();
    const table = await skein.save(folder, 'topics.csv', skein.button('Topics as CSV'));
    expect(table.trim().split('\n')).toHaveLength(topics.length + 1);
  });

  await test.step('a topic is a filter that keeps its documents under another run', async () => {
    await skein.show('Clusters');
    await skein.clusters.filter({ hasText: cluster.name }).click();
    await items.first().click();
    await skein.button('Full list').click();
    await expect(skein.title).toHaveText(messages(topic.size));
    await skein.changeFilter(`Topic ${topic.name}`, 'Turn into “not”');
    const { length: all } = Object.values(await app.call('documents.find', { filter: {} }));
    await expect(skein.title).toHaveText(messages(all - topic.size));
    await skein.changeFilter(`not Topic ${topic.name}`, 'Take “not” away');
    await app.call('jobs.run', { name: 'cluster', params: { k: 2, starts: 1 } });
    await expect(skein.button(`Remove filter Topic ${topic.name} of run 1`)).toBeVisible();
    await expect(skein.title).toHaveText(messages(topic.size));
    await skein.button('Cluster these…').click();
    await expect(skein.dialog).toContainText(`Cluster ${messages(topic.size)}`);
  });
});
