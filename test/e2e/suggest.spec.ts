import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { citingPatents, patentId, weekOf } from '../citing.ts';
import { expect, test } from './fixtures.ts';
import { runSkein } from './projects.ts';
import { Workbench } from './workbench.ts';

test('a draft leads to earlier documents and their reasons, and the methods can be tested', async ({
  launch,
  folder,
}) => {
  test.slow();
  const [project, table, list] = ['field.skein', 'field.csv', 'list.csv'].map((name) =>
    path.join(folder, name),
  );
  writeFileSync(table, citingPatents(120));
  await runSkein('import', project, table);
  await runSkein('cluster', project, '--k', '3');
  const app = await launch(project);
  const { page } = app;
  const skein = new Workbench(app);
  const suggestions = page.getByRole('region', { name: 'Suggestions' });
  const found = suggestions.getByRole('listitem');
  const draft = page.getByLabel('Draft text');

  await test.step('a draft may come from a file', async () => {
    const file = path.join(folder, 'draft.html');
    writeFileSync(file, '<html><body><p>A press for <b>cider</b></p></body></html>');
    await skein.show('Suggest');
    await app.willPick(file);
    await skein.button('Open a file…').click();
    await expect(draft).toHaveValue('A press for cider', { timeout: 60_000 });
    await expect(found).toHaveCount(20, { timeout: 60_000 });
  });

  await test.step('ask, and read the reasons', async () => {
    await skein.show('Suggest');
    await draft.fill('A ladder and a basket for the apple harvest');
    await page.getByLabel('Dated before').fill(weekOf(15));
    await page.getByLabel('Leave out the family of').fill(patentId(6));
    await draft.press('Control+Enter');
    await expect(found).toHaveCount(12, { timeout: 60_000 });
    await expect(suggestions).toContainText(`own family: ${[3, 6, 9].map(patentId).join(', ')}.`);
    await expect(page.getByText('The draft falls in')).toContainText(
      /apple|pear|harvest|ladder|basket|cider|frost|graft|blossom|pruning|seedling|compost/,
      { timeout: 60_000 },
    );
    const witness = found
      .filter({ hasText: 'Venerable' })
      .first()
      .getByRole('definition')
      .getByRole('button')
      .first();
    await witness.click();
    await expect(skein.reader).toContainText(await witness.innerText());
    await skein.tab('Similar').click();
    await expect(skein.reader.getByRole('listitem').first()).toContainText(/orchard.*% alike: \w+/s);
    await skein.expectAccessible();
  });

  await test.step('marks rank the rest again, and can be taken back', async () => {
    const ids = async () => (await found.allInnerTexts()).map((text) => /EP\d+A1/.exec(text)![0]);
    const unmarked = await ids();
    await found.nth(4).getByRole('button', { name: 'Relevant', exact: true }).click();
    await expect(found.first().getByRole('button', { pressed: true })).toBeVisible();
    await found.nth(1).getByRole('button', { name: 'Not relevant' }).click();
    await expect(found).toHaveCount(11);
    expect((await ids())[0]).toBe(unmarked[4]);
    await suggestions.getByRole('button', { name: 'Bring back' }).click();
    await expect(found).toHaveCount(12);
    await skein.button('Clear marks').click();
    await expect.poll(ids).toEqual(unmarked);
  });

  await test.step('a list is not saved under a date that it was not made with', async () => {
    await page.getByLabel('Dated before').fill(weekOf(16));
    await expect(skein.button('Save…')).toBeDisabled();
    await expect(skein.button('Find again')).toBeVisible();
    await page.getByLabel('Dated before').fill(weekOf(15));
    await expect(skein.button('Save…')).toBeEnabled();
  });

  await test.step('a day that does not exist is refused, not dropped', async () => {
    const date = page.getByLabel('Dated before');
    await date.clear();
    await draft.focus();
    await page.keyboard.press('Tab');
    await page.keyboard.type('02311990');
    await draft.press('Control+Enter');
    await expect(page.getByRole('alert')).toHaveText('That day is incomplete or does not exist.');
    await expect(skein.button('Find patents')).toBeDisabled();
    await expect(skein.button('Save…')).toBeDisabled();
    await date.fill(weekOf(15));
    await expect(skein.button('Save…')).toBeEnabled();
  });

  await test.step('the list keeps its ranks among the documents', async () => {
    const idsIn = (texts: string[]) => texts.map((text) => /EP\d+A1/.exec(text)![0]).slice(0, 5);
    const ranked = idsIn(await found.allInnerTexts());
    await skein.button('Open as a list').click();
    await expect(skein.rows.last()).toContainText('EP');
    expect(idsIn(await skein.rows.allInnerTexts())).toEqual(ranked);
    await skein.show('Suggest');
  });

  await test.step('another method answers at once, and its list can be saved', async () => {
    await page.getByText('Advanced').click();
    await page.getByLabel('Method').selectOption('tfidf');
    await expect(found).toHaveCount(1);
    await app.willSaveAs(list);
    await skein.button('Save…').click();
    await expect(skein.notices).toContainText('Saved list.csv');
    expect(readFileSync(list, 'utf8')).toContain(`draft,1,${patentId(12)},`);
    expect(readFileSync(list, 'utf8')).toContain(`,tfidf,,${weekOf(15)},`);
  });

  await test.step('a family is one row, whose publications are a click or a switch away', async () => {
    await skein.show('Patents');
    await skein.button('Clear filters').click();
    await expect(skein.title).toHaveText('118 families');
    await page.getByLabel('Order').selectOption('oldest');
    await skein.button('Select all').click();
    await expect(page.getByText('120 publications selected')).toBeVisible();
    await skein.button('Clear selection').click();
    await page.getByText('Family of 3').click();
    await expect(skein.reader.getByRole('listitem')).toContainText([3, 6, 9].map(patentId));
    await skein.button('Publications').click();
    await expect(skein.title).toHaveText('120 publications');
    await skein.button('Families').click();
    await skein.show('Clusters');
    await skein.clusters.filter({ hasText: /38$/ }).click();
    await expect(page.getByText(/^Cluster \d · 38 families/)).toBeVisible();
  });

  await test.step('evaluate', async () => {
    await skein.show('Evaluate');
    await skein.button('Compare the methods').click();
    await skein.button('Run the back-test').click();
    await expect(page.getByRole('row', { name: /^Best match/ })).toContainText('1.000', { timeout: 60_000 });
    await expect(page.getByRole('row', { name: /^Blend/ })).toContainText('the best', { timeout: 60_000 });
    await expect(page.getByRole('img', { name: /ROC/ }).locator('polyline')).toHaveCount(6);
    await page.getByLabel('Label to find').selectOption('theatre');
    await skein.button('Simulate a review').click();
    await expect(page.getByText('one of the 40 labelled “theatre”')).toBeVisible({ timeout: 60_000 });
    await expect(page.getByRole('row', { name: /^80%/ }).getByRole('cell').nth(1)).toHaveText('32');
    await expect(page.getByRole('img', { name: /^Recall/ }).locator('polyline')).toHaveCount(2);
    await skein.expectAccessible();
  });

  await test.step('the draft waits, and joins the project only when asked', async () => {
    await skein.show('Suggest');
    await expect(draft).toHaveValue(/^A ladder/);
    await page.getByLabel('Dated before').clear();
    await skein.button('Find again').click();
    await skein.button('Add the draft to the project').click();
    expect((await app.call('project.overview', {})).documents).toBe(120);
    await skein.button('Add').click();
    await expect(skein.notices).toContainText('now part of the project');
    expect((await app.call('project.overview', {})).documents).toBe(121);
  });

  await test.step('it is not its own prior art, and the file is the list on the screen', async () => {
    await expect(suggestions).toContainText('The draft is in the project, and is left out.');
    await expect(found).toHaveCount(20);
    const saved = JSON.parse(await skein.save(folder, 'after.json', skein.button('Save…')));
    await expect(found).toContainText(saved.map(({ id }) => id));
    expect(saved.map(({ id }) => id)).not.toContain('draft');
  });

  await test.step('the scores outlast closing the project, and say that they are out of date', async () => {
    await app.call('shell.closeProject', {});
    await skein.button(/^field/).click();
    await skein.show('Evaluate');
    await expect(page.getByText('Out of date: the patents have changed')).toHaveCount(3);
    const scores = await skein.save(folder, 'scores.json', skein.button('Save…').first());
    expect(JSON.parse(scores)[0]).toMatchObject({ average_f1: 1, k: 3, changed_since: 'documents' });
  });

  await test.step('an option counts only once it is confirmed', async () => {
    await skein.button('Options…').first().click();
    await skein.dialog.getByLabel('Number of clusters').fill('7');
    await skein.button('Cancel').click();
    await skein.button('Options…').first().click();
    await expect(skein.dialog.getByLabel('Number of clusters')).toHaveValue('');
    await skein.button('Cancel').click();
  });

  await test.step('without words, neither suggestions nor their back-test are offered', async () => {
    const [bare, links] = [path.join(folder, 'bare.skein'), path.join(folder, 'links.csv')];
    writeFileSync(links, 'source,target\na,b\nb,c\nc,a\n');
    writeFileSync(table, 'id,text\na,1\nb,2\nc,3\n');
    await runSkein('import', bare, table, '--links', links);
    await app.drop(bare);
    await expect(page.getByRole('row', { name: /^Blend/ })).toBeHidden();
    await skein.show('Evaluate');
    await expect(page.getByText('These go by words')).toBeVisible();
    await expect(skein.button('Run the back-test')).toBeHidden();
    await skein.show('Suggest');
    await expect(page.getByText('Nothing to compare a text with')).toBeVisible();
  });
});
