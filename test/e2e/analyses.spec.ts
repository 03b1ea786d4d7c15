import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './fixtures.ts';
import { makeProject, runSkein } from './projects.ts';
import { Workbench } from './workbench.ts';

test('an analyst narrows a corpus step by step, and loses nothing', async ({ launch, folder }) => {
  test.slow();
  const project = await makeProject(folder);
  const skein = new Workbench(await launch(project));
  const { page } = skein;
  const trail = page.getByRole('navigation', { name: 'Analysis' });
  const open = trail.locator('[aria-current]');
  const filters = page.getByRole('region', { name: 'Filters' });
  const dots = (count: number) =>
    expect(page.locator('[data-dots]')).toHaveAttribute('data-dots', String(count), { timeout: 60_000 });
  const name = async (typed: string) => {
    await skein.dialog.getByLabel('Name').fill(typed);
    await page.keyboard.press('Enter');
  };
  const choose = async (menu: string, item: string | RegExp) => {
    await skein.button(menu).click();
    await page.getByRole('menu').getByText(item).click();
  };

  await test.step('combine filters with and, or and not', async () => {
    await skein.button('Find clusters').click();
    await dots(90);
    await expect(trail).toHaveCount(0);
    await skein.button('90 documents').click();
    await skein.button('Filter').click();
    await page.getByRole('combobox', { name: /^Label(?! \d)/ }).selectOption('orchard');
    await page.getByLabel('Label 2').selectOption('or harbour');
    await page.keyboard.press('Escape');
    await expect(skein.title).toHaveText('60 documents');
    await skein.changeFilter('Label orchard', 'Leave all of these out');
    await expect(skein.bars('Labels')).toHaveText([/theatre\s*30/]);
    await skein.button('Back').click();
    await skein.changeFilter('Label orchard', 'Require this');
    await expect(page.getByText('No documents match')).toBeVisible();
    await skein.changeFilter('Label orchard', 'Turn into “not”');
    await expect(skein.title).toHaveText('30 documents');
    await skein.changeFilter('Label harbour', 'Join by “or” to: not Label orchard');
    await expect(skein.title).toHaveText('60 documents');
    await skein.bars('Labels').filter({ hasText: 'theatre' }).click();
    await expect(skein.title).toHaveText('30 documents');
    await expect(filters).toContainText(/theatre.*and.*harbour.*or.*not.*orchard/s);
    await skein.expectAccessible();
    await skein.button('Remove filter Label theatre').click();
  });

  await test.step('cluster what was found, and stay within it on every screen', async () => {
    await skein.button('Cluster these…').click();
    await expect(skein.dialog).toContainText('Cluster 60 documents');
    await name('whole project');
    await expect(skein.dialog.getByRole('alert')).toContainText('already');
    await name('Town');
    await dots(60);
    await expect(open).toHaveText(/Town\s*60/);
    await expect(filters).toHaveCount(0);
    await skein.expectAccessible();
    await skein.show('Documents');
    await expect(skein.bars('Labels')).toHaveText([/harbour\s*30/, /theatre\s*30/]);
    await skein.show('Review');
    await expect(skein.button('60 labelled')).toBeVisible();
    await skein.show('Export');
    await expect(page.getByText('All 60 documents of this analysis')).toBeVisible();
    await skein.button('Data files').click();
    const table = await skein.save(folder, 'town.csv', skein.button('Documents as CSV'));
    expect(table.trim().split('\n')).toHaveLength(61);
    expect(table).not.toContain('orchard');
  });

  await test.step('go deeper from a selection, then back and forward across analyses', async () => {
    await skein.show('Documents');
    await skein.bars('Labels').filter({ hasText: 'harbour' }).click();
    await expect(skein.title).toHaveText('30 documents');
    await skein.button('Select all').click();
    await skein.selection.getByRole('button', { name: 'Cluster these…' }).click();
    await name('Quay');
    await dots(30);
    await expect(trail).toContainText(/Whole project\s*90.*Town\s*60.*Quay\s*30/s);
    await expect(skein.selection).toHaveCount(0);
    await skein.button('Back').click();
    await expect(open).toContainText('Town');
    await expect(filters).toContainText('harbour');
    await skein.button('Forward').click();
    await dots(30);
    await trail.getByRole('button', { name: 'Whole project' }).click();
    await dots(90);
    await choose('Switch', 'Town');
    await dots(60);
  });

  await test.step('take in a later import, only when asked', async () => {
    const later = path.join(folder, 'later.csv');
    writeFileSync(later, 'id,text,label\nn1,A ferry at the quay,harbour\nn2,Cider from the pear,orchard\n');
    await runSkein('import', project, later);
    await expect(trail).toContainText(/Whole project\s*92.*Town\s*60/s);
    await skein.button('Take in 1 imported since').click();
    await expect(open).toHaveText(/Town\s*61/);
    await expect(skein.button(/^Take in/)).toHaveCount(0);
  });

  await test.step('what was taken in is on the map, and marked as new', async () => {
    // A new document's dark centre is drawn as one more dot.
    await dots(61 + 1);
    await skein.show('Clusters');
    await expect(skein.clusters.filter({ hasText: '1 new' })).toHaveCount(1);
    await skein.button('List them').click();
    await expect(filters).toContainText('new since the run');
    await expect(skein.rows).toHaveText([/New.*A ferry at the quay/s]);
    await skein.rows.click();
    await expect(skein.reader.getByText('New', { exact: true })).toBeVisible();
    await skein.button('Remove filter Only new since the run').click();
    await skein.show('Map');
  });

  await test.step('rename, delete and undo', async () => {
    await choose('This analysis', 'Rename…');
    await name('City');
    await expect(open).toContainText('City');
    await choose('This analysis', 'Delete…');
    await expect(skein.dialog).toContainText('“Quay”');
    await skein.button('Delete').click();
    await expect(trail).toHaveCount(0);
    await skein.button('Back').click();
    await dots(92 + 2);
    await skein.notices.getByRole('button', { name: 'Undo' }).click();
    await choose('Switch', 'Quay');
    await dots(30);
  });
});
