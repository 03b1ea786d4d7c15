import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './fixtures.ts';
import { makeProject, runSkein } from './projects.ts';
import { Workbench } from './workbench.ts';

test('an analyst trains, sees why, cancels a second training, and returns to an earlier model', async ({
  folder,
  launch,
}) => {
  test.slow();
  const project = await makeProject(folder);
  await runSkein('cluster', project, '--k', '3');
  const skein = new Workbench(await launch(project));
  const { page } = skein;
  const patiently = { timeout: 120_000 };

  await test.step('train, and compare the models', async () => {
    await skein.show('Predict');
    await skein.button('Train').click();
    await expect(skein.notices).toContainText('Trained', patiently);
    await expect(page.getByRole('row', { name: /^LinkedRNN 1\.000/ })).toBeVisible();
    await expect(page.getByRole('img', { name: 'Loss against Epoch' })).toBeVisible();
    await skein.expectAccessible();
  });

  await test.step('open a cell of the confusion matrix, and ask why', async () => {
    await skein.button(/labelled harbour and predicted harbour$/).click();
    await skein.rows.first().click();
    await skein.tab('Prediction').click();
    await expect(skein.reader).toContainText(/harbour, \d+% sure/);
    await expect(skein.reader).toContainText('Sentences that weighed most');
    await expect(skein.reader).toContainText(/Pull \d+%/);
    await skein.button('Clear filters').click();
  });

  await test.step('colour the map by confidence', async () => {
    await skein.show('Predict');
    await skein.button('Confidence on the map').click();
    await expect(page.getByLabel('Colour by')).toHaveValue('confidence');
  });

  await test.step('cancel one training, finish another, and go back to the first', async () => {
    await skein.show('Predict');
    await skein.button('Train again').click();
    await page.getByRole('main').getByRole('button', { name: 'Cancel' }).click();
    await skein.button('Options…').click();
    await skein.dialog.getByRole('combobox', { name: /^Model/ }).selectOption('logistic');
    await skein.button('Train').click();
    await expect(page.getByRole('row', { name: /^2\. Logistic regression.*In use/ })).toBeVisible(patiently);
    await skein.button('Use again').click();
    await expect(page.getByRole('row', { name: /^1\. .*In use/ })).toBeVisible(patiently);
  });

  await test.step('test the numbers of layers, whose table stands under no other study', async () => {
    await skein.button('Test the models…').click();
    await skein.button('Number of link layers').click();
    await skein.button('Run the test').click();
    await expect(skein.dialog.getByRole('table').first().getByRole('rowheader')).toHaveCount(4, patiently);
    await skein.button('Every model').click();
    await expect(skein.dialog.getByRole('table')).toBeHidden();
    await page.keyboard.press('Escape');
    await skein.show('Evaluate');
    await expect(page.getByRole('rowheader')).toHaveCount(4);
    expect(await skein.save(folder, 'layers.csv', skein.button('Save…'))).toContain('micro_f1');
  });

  await test.step('see where networks run', async () => {
    await skein.show('Settings');
    await expect(page.getByRole('row', { name: /^WebAssembly Available/ })).toBeVisible(patiently);
    await expect(page.getByRole('row', { name: /In use/ })).toHaveCount(1);
  });
});

test('an analyst sorts the forecasts and opens a series, whose chart has its range', async ({
  folder,
  launch,
}) => {
  const [project, table] = ['sales.skein', 'series.csv'].map((name) => path.join(folder, name));
  const rows = ['north', 'south', 'west'].flatMap((id, size) =>
    Array.from({ length: 20 }, (_, day) => `${id},2020-05-${10 + day},${10 ** size * (5 + (day % 3))}`),
  );
  writeFileSync(table, ['id,date,value', ...rows].join('\n'));
  await runSkein('import', project, '--series', table);
  expect(await runSkein('train', project, '--model', 'robust')).toContain(
    'Forecast 3 series for 2020-05-30.',
  );
  const skein = new Workbench(await launch(project));
  await skein.show('Predict');
  const forecasts = skein.page.getByRole('table', { name: 'Forecasts' });
  await expect(forecasts.getByRole('rowheader')).toHaveText(['west', 'south', 'north']);
  await forecasts.getByRole('button', { name: 'Forecast' }).click();
  await expect(forecasts.getByRole('rowheader')).toHaveText(['north', 'south', 'west']);
  await forecasts.getByRole('button', { name: 'south' }).click();
  await expect(skein.reader).toContainText(/Forecast for 2020-05-30: (69|70)\b/);
  await expect(skein.reader.getByRole('img', { name: 'Value against Date' }).locator('.range')).toBeVisible();
  await skein.expectAccessible();
});
