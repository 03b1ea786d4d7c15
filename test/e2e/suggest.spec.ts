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

  await test.step('a list is not saved under a date that it was not made with', async () => {
    await page.getByLabel('Dated before').fill(weekOf(16));
    await expect(skein.button('Save…')).toBeDisabled();
    await expect(skein.button('Find again')).toBeVisible();
    await page.getByLabel('Dated before').fill(weekOf(15));
    await expect(skein.button('Save…')).toBeEnabled();
  });

  await test.step('another method answers at once, and its list can be saved', async () => {
    await page.getByText('Advanced').click();
    await page.getByLabel('Method').selectOption('tfidf');
    await expect(found).toHaveCount(1);
    await app.willSaveAs(list);
    await skein.button('Save…').click();
    await expect(skein.notices).toContainText('Saved list.csv');
    expect(readFileSync(list, 'utf8')).toContain(`draft,1,${patentId(12)},`);
  });

  await test.step('evaluate', async () => {
    await skein.show('Evaluate');
    await skein.button('Compare the methods').click();
    await skein.button('Run the back-test').click();
    await expect(page.getByRole('row', { name: /^Average F1/ })).toContainText('1.000', { timeout: 60_000 });
    await expect(page.getByRole('row', { name: /^Blend/ })).toContainText('the best', { timeout: 60_000 });
    await expect(page.getByRole('img', { name: /ROC/ }).locator('polyline')).toHaveCount(6);
    await skein.expectAccessible();
  });

  await test.step('the draft waits, and joins the project only when asked', async () => {
    await skein.show('Suggest');
    await expect(draft).toHaveValue(/^A ladder/);
    await skein.button('Add the draft to the project').click();
    expect((await app.call('project.overview', {})).documents).toBe(120);
    await skein.button('Add').click();
    await expect(skein.notices).toContainText('now part of the project');
    expect((await app.call('project.overview', {})).documents).toBe(121);
  });
});
