import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { writePatents } from './corpora.ts';
import { expect, test } from './fixtures.ts';
import { Workbench } from './workbench.ts';

test('a patent analyst maps a field and finds prior art for a draft', async ({ app, folder }) => {
  test.slow();
  const skein = new Workbench(app);
  const { page } = app;

  await test.step('import an export', async () => {
    const file = writePatents(folder, 180);
    writeFileSync(file, readFileSync(file, 'utf8').replace('Specimen Wind', 'Wind Specimen Ltd'));
    await skein.startProject(folder, file);
    await expect(skein.button(/^Kept 180/)).toBeVisible();
    await skein.clusterInto(6);
  });

  await test.step('look over the field', async () => {
    await skein.show('Clusters');
    await expect(skein.title).toHaveText('6 clusters');
    for (const tab of ['Over time', 'Tree of splits', 'How it was made']) {
      await skein.tab(tab).click();
      await skein.expectAccessible();
    }
    await skein.tab('Runs').click();
    await skein.button('Compare').click();
    await expect(page.getByRole('heading', { name: 'Run 2 against run 1' })).toBeVisible();
    await skein.expectAccessible();
  });

  await test.step('join two names of one firm', async () => {
    await skein.show('Applicants');
    await expect(skein.rows).toHaveCount(8);
    await skein.button('Likely merges…').click();
    await expect(skein.dialog).toContainText('Wind Specimen Ltd');
    await skein.button('One firm (Y)').click();
    await skein.dialog.getByRole('button', { name: 'Close' }).last().click();
    await expect(skein.rows).toHaveCount(7);
  });

  await test.step('see what one applicant holds', async () => {
    await skein.rows.filter({ hasText: 'Fictive Marine' }).click();
    await expect(skein.title).toHaveText('Fictive Marine');
    await skein.bars('Clusters').first().click();
    await expect(skein.rows.first()).toContainText('Fictive Marine');
    await skein.button('Clear filters').click();
  });

  await test.step('list what a cell of the landscape counts, and follow a key patent’s citations', async () => {
    await skein.show('Landscape');
    const chart = (name: string) => page.getByRole('group', { name, exact: true });
    const cell = chart('Owners by topic')
      .getByRole('button', { name: /^Fictive Marine in / })
      .first();
    const count = Number(await cell.textContent());
    await cell.click();
    await expect(skein.title).toHaveText(new RegExp(`^${count} `));
    await expect(skein.button(/^Change filter .*Fictive Marine in /)).toBeVisible();
    await app.chooseMenuItem('back');
    const numbers = await skein.save(
      folder,
      'filings.csv',
      chart('Filings by year').getByRole('button', { name: 'Save' }),
    );
    expect(numbers).toMatch(/^filings,\w+,2023,\d+,true/m);
    expect(await skein.save(folder, 'numbers.xlsx', skein.button('Save numbers…'))).toMatch(/^PK/);
    await chart('Key patents').getByRole('rowheader').first().getByRole('button').click();
    await skein.tab('Citation tree').click();
    await skein.reader
      .getByRole('button', { name: /^Cited by \d/ })
      .first()
      .click();
    await expect(skein.reader.getByRole('listitem').getByRole('listitem').first()).toBeVisible();
    await skein.expectAccessible();
    await page.keyboard.press('Escape');
  });

  await test.step('group two applicants under a parent, and use the saved list after an undo', async () => {
    await skein.show('Applicants');
    await skein.rows.filter({ hasText: 'Fictive Marine' }).click();
    await skein.button('Group…').click();
    await skein.dialog.getByLabel('Who else belongs to the group?').fill('towers');
    await skein.dialog.getByRole('button', { name: /^Notional Towers/ }).click();
    await skein.dialog.getByLabel('Parent').fill('Offshore Holdings');
    await skein.dialog.getByRole('button', { name: 'Group', exact: true }).click();
    await expect(skein.title).toHaveText('Offshore Holdings');
    await expect(skein.rows).toHaveCount(6);
    await skein.expectAccessible();
    await expect(skein.button(/^Patents \d+$/)).toBeVisible();

    await skein.button('Overview').click();
    const dot = page.getByTitle(/^Offshore Holdings in /).first();
    const [counted] = /\d+ patents$/.exec((await dot.getAttribute('title'))!)!;
    await dot.click();
    await expect(skein.title).toHaveText(counted);
    await skein.button('Clear filters').click();

    await skein.show('Applicants');
    await skein.button('List of owners').click();
    const list = await skein.save(
      folder,
      'owners.csv',
      page.getByRole('menuitem', { name: 'Save the list…' }),
    );
    expect(list).toContain('Notional Towers,Notional Towers,Offshore Holdings');
    await app.chooseMenuItem('undo');
    await expect(skein.rows).toHaveCount(7);
    await app.willPick(path.join(folder, 'owners.csv'));
    await skein.button('List of owners').click();
    await page.getByRole('menuitem', { name: 'Use a saved list…' }).click();
    await expect(skein.notices).toContainText('2 grouped');
    await expect(skein.rows).toHaveCount(6);
    await skein.show('Patents');
  });

  await test.step('filter by class, and follow citations both ways', async () => {
    await skein.button('Filter').click();
    await page.getByLabel('Class', { exact: true }).fill('h02j');
    await page.keyboard.press('Enter');
    await expect(skein.title).toHaveText('30 patents');
    await skein.expectAccessible();
    await page.keyboard.press('Escape');
    await skein.rows.filter({ hasText: 'XX1000177A1' }).click();
    await skein.tab('Claims').click();
    await expect(skein.reader).toContainText('1. A wind turbine in which');
    await skein.tab('Cites').click();
    await skein.reader.getByRole('listitem').first().click();
    await skein.tab('Cited by').click();
    await expect(skein.reader.getByRole('tabpanel')).toContainText('XX1000177A1');
    await skein.button('Clear filters').click();
  });

  await test.step('sort a table by citations, and keep the much cited', async () => {
    await skein.button('Close the reader').click();
    await skein.button('Table').click();
    await expect(
      page.getByText(/give no priority date, filing date, legal status or family size/),
    ).toBeVisible();
    await skein.button('Sort by Cited by').click();
    const ids = await app.call('documents.find', { filter: { citedBy: { min: 10 } }, order: 'most-cited' });
    const [most] = await app.call('documents.rows', { ids: [ids[0]] });
    await expect(skein.rows.first()).toContainText(most.key);
    await skein.button('Filter').click();
    await page.getByRole('textbox', { name: 'Cited by' }).fill('>9');
    await page.keyboard.press('Enter');
    await expect(skein.title).toHaveText(`${ids.length} patents`);
    await page.keyboard.press('Escape');
    await skein.button('List').click();
    await skein.button('Clear filters').click();
  });

  await test.step('find prior art for a draft, which stays out of the project', async () => {
    await skein.show('Suggest');
    await page
      .getByRole('textbox', { name: 'Draft text' })
      .fill('A floating platform whose ballast tank trims the mooring line against a seabed anchor.');
    await skein.button('Find patents').click();
    const best = page.getByRole('region', { name: 'Suggestions' }).getByRole('listitem').first();
    await expect(best).toBeVisible({ timeout: 120_000 });
    await expect(page.getByRole('img', { name: "The draft's place on the map" })).toBeVisible();
    await best.getByRole('button').first().click();
    await expect(skein.reader).toContainText('F03D13/25');
    await skein.expectAccessible();
    expect(await app.call('project.overview')).toMatchObject({ documents: 180 });
  });

  await test.step('chart a claim, and save it as it was corrected', async () => {
    await page
      .getByRole('textbox', { name: 'Draft text' })
      .fill('A wind turbine comprising: a ballast tank; and a xylophone.');
    await skein.button('Chart the claim').click();
    const rows = page.getByRole('table', { name: 'Claim chart' }).getByRole('row');
    await expect(rows.last()).toContainText(/3\. a xylophone\s*Nothing close/, { timeout: 60_000 });
    await skein.button('Correct elements…').click();
    await skein.dialog.getByRole('textbox').fill('a ballast tank\na mooring line');
    await skein.button('Chart them').click();
    await expect(rows).toHaveCount(3, { timeout: 60_000 });
    await rows.nth(2).getByRole('button', { name: 'Accept' }).first().click();
    await skein.expectAccessible();
    const { elements, columns } = JSON.parse(
      await skein.save(folder, 'chart.json', skein.button('Save chart…')),
    );
    expect(elements.map(({ text }) => text)).toEqual(['a ballast tank', 'a mooring line']);
    expect(columns.filter(({ cells }) => cells[1]?.decision === 'accepted')).toHaveLength(1);
  });

  await test.step('export the landscape and one class', async () => {
    await skein.button('F03D13/25').click();
    await skein.show('Export');
    for (const name of ['Owners by topic', 'Key patents', 'Clusters by applicant'])
      await expect(skein.preview.getByRole('heading', { name })).toBeAttached();
    expect(await skein.save(folder, 'landscape.pdf', skein.button('Save as PDF'))).toMatch(/^%PDF-/);

    await skein.button('Data files').click();
    await skein.button('Documents in another format').click();
    const table = await skein.save(
      folder,
      'class.json',
      page.getByRole('menuitem', { name: 'JSON', exact: true }),
    );
    expect(JSON.parse(table)).toHaveLength(30);
  });
});
