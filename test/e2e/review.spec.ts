import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './fixtures.ts';
import { runSkein, writeTable } from './projects.ts';
import { Workbench } from './workbench.ts';

test('a key lands on the document that was read, with the meaning that it had', async ({
  folder,
  launch,
}) => {
  test.slow();
  const { documents } = writeTable(folder, 30);
  writeFileSync(
    documents,
    readFileSync(documents, 'utf8').replaceAll(/,\w+$/gm, ',1').replace(',1', ',pages'),
  );
  const project = path.join(folder, 'notes.skein');
  await runSkein('import', project, documents);
  let skein = new Workbench(await launch(project));

  const heading = () => skein.reader.getByRole('heading').first();
  const reading = async () => {
    await expect(skein.reviewPane).toHaveAttribute('aria-busy', 'false');
    return heading().innerText();
  };
  const labelOf = async (title: string) => {
    const [row] = await skein.app.call('documents.rows', { ids: [Number(title.slice('Note '.length)) + 1] });
    return row.label;
  };
  const judged = (count: number) => expect(skein.page.getByText(`${count} of 4 judged`)).toBeVisible();

  await test.step('undo returns to the document', async () => {
    await skein.show('Review');
    await skein.review('n', ...'Relevant', 'Enter', 'n', ...'Not relevant', 'Enter');
    await expect(skein.button('2 Not relevant')).toBeVisible();
    const title = await reading();
    await skein.review('1');
    await expect(skein.button('3 labelled')).toBeVisible();
    await expect(heading()).not.toHaveText(title);
    await skein.app.chooseMenuItem('undo');
    await expect(heading()).toHaveText(title);
    await skein.review('2');
    await expect.poll(() => labelOf(title)).toBe('Not relevant');
    await expect(skein.button('Train')).toBeDisabled();
  });

  await test.step('presses that outrun the screen, and a double click, label one document', async () => {
    await reading();
    await skein.page.evaluate(async () => {
      for (let press = 0; press < 3; press++) {
        document.body.dispatchEvent(
          new KeyboardEvent('keydown', { key: '1', code: 'Digit1', bubbles: true }),
        );
        await Promise.resolve();
      }
    });
    await reading();
    await skein.button('1 Relevant').dblclick({ delay: 100 });
    await reading();
    expect((await skein.app.call('project.overview')).labelled).toBe(5);
  });

  await test.step('after a restart the keys are the same', async () => {
    await skein.app.close();
    skein = new Workbench(await launch(project));
    await skein.page.setViewportSize({ width: 1024, height: 640 });
    await skein.show('Review');
    await expect(skein.button('1 Relevant')).toBeVisible();
    await expect(skein.button('2 Not relevant')).toBeVisible();
  });

  await test.step('a selection from another screen takes no label, and no notice covers the document', async () => {
    await skein.show('Documents');
    await skein.rows.first().click();
    await skein.page.keyboard.press('ControlOrMeta+a');
    await skein.show('Review');
    await skein.review('2');
    await expect(skein.notices).toContainText('Label a document');
    const [notices, reviewPane] = [await skein.notices.boundingBox(), await skein.reviewPane.boundingBox()];
    expect(notices!.y).toBeGreaterThanOrEqual(reviewPane!.y + reviewPane!.height);
    await skein.review('x', 'Escape');
    await skein.rows.nth(1).click();
    await expect(skein.reviewPane).toContainText('The next label goes to the 1 document selected');
    await skein.button('Clear selection').click();
  });

  await test.step('K works under Caps Lock, and training does not replace what it went back to', async () => {
    await skein.review('K');
    const title = await reading();
    await skein.app.call('jobs.run', { name: 'train', params: { model: 'logistic' } });
    await expect(skein.rows.nth(1)).toContainText('%');
    await expect(skein.rows.first()).toContainText(title);
    expect(await reading()).toBe(title);
  });

  await test.step('a sample is blind in lists, the reader and exports', async () => {
    await skein.button('Validation').click();
    await skein.button('Draw a sample…').click();
    await skein.dialog.getByLabel('How many').fill('0');
    await expect(skein.button('Draw')).toBeDisabled();
    await skein.dialog.getByLabel('How many').fill('4');
    await skein.button('Draw').click();
    await judged(0);
    await skein.button('Least certain').click();
    await expect(skein.reader).toContainText('Predicted');
    await skein.rows.first().click();
    await skein.page.keyboard.press('End');
    await expect(skein.button('A Accept')).toBeDisabled();
    await expect(skein.reader).not.toContainText('Predicted');
    await skein.review('a');

    await skein.show('Predict');
    await skein.bars('Predicted labels').first().click();
    await expect(skein.page.getByText('Without the 4 documents of the open sample')).toBeVisible();
    await skein.button('Clear filters').click();
    await skein.show('Review');

    const out = path.join(folder, 'predictions.json');
    await runSkein('export', project, '--what', 'predictions', '--out', out);
    const exported = JSON.parse(readFileSync(out, 'utf8')) as { predicted: string | null }[];
    expect(exported.filter(({ predicted }) => !predicted)).toHaveLength(4);
  });

  await test.step('its figures come when it is finished, and outlast “Use again”', async () => {
    await skein.button('Validation').click();
    await judged(0);
    await expect(skein.rows).toHaveCount(4);
    await skein.review('1', '2', '1', '2');
    await judged(4);
    await skein.button('Finish and show the figures').click();
    await expect(skein.page.getByRole('row', { name: /^Right overall.* of 4/ })).toBeVisible();
    await skein.show('Predict');
    await skein.button('Train again').click();
    await expect(skein.page.getByText('Model 2 is in use now')).toBeVisible({ timeout: 60_000 });
    await skein.button('Use again').click();
    await expect(skein.page.getByRole('row', { name: /^1\. .*In use/ })).toBeVisible({ timeout: 60_000 });
    await expect(skein.page.getByText('Of model 1,')).toBeVisible();
    await expect(skein.page.getByText('is in use now')).toBeHidden();
  });

  await test.step('only choices that can work are offered', async () => {
    await skein.button('Options…').click();
    await expect(skein.dialog.getByRole('combobox', { name: /^Predict/ }).getByRole('option')).toHaveText([
      'Labels',
      'A column of numbers',
    ]);
    await expect(skein.dialog.getByRole('option', { name: /Last value|GCN/ })).toHaveCount(0);
    await skein.dialog.getByText('Advanced').click();
    await skein.dialog.getByLabel(/^Sample/).fill('0');
    await skein.page.keyboard.press('Tab');
    await expect(skein.dialog).toContainText('Sample must be a whole number from 100');
    await expect(skein.button('Train')).toBeDisabled();
    await skein.dialog.getByLabel(/^Sample/).clear();
    await skein.page.keyboard.press('Tab');
  });

  await test.step('a failure does not stand beside the next success', async () => {
    await skein.dialog.getByRole('combobox', { name: /^Predict/ }).selectOption('column');
    await skein.button('Train').click();
    await expect(skein.notices).toContainText('nothing to learn', { timeout: 60_000 });
    await skein.button('Train again').click();
    await expect(skein.notices).toContainText('Trained', { timeout: 60_000 });
    await expect(skein.notices).not.toContainText('nothing to learn');
  });

  await test.step('a tag’s queue starts from a search, and takes yes, no and undo', async () => {
    const gain = (text: string) => expect(skein.page.getByText(text).first()).toBeVisible();
    await skein.show('Review');
    await skein.button('Find by tag').click();
    await skein.page.getByLabel('New tag').fill('Wanted');
    await skein.page.getByLabel('Start from a search').fill('entry');
    await skein.button('Start').click();
    await gain('Ordered by the linear ranker');
    await skein.review('y');
    const title = await reading();
    await skein.review('n');
    await gain('1 found in 2 decided');
    await skein.app.chooseMenuItem('undo');
    await expect(heading()).toHaveText(title);
    await skein.button('Random sample').click();
    await skein.review('n', 'n');
    await gain('1 found in 3 decided');
    await skein.button('Progress').click();
    await gain('(0 in a random sample of 2)');
  });

  await test.step('another tag starts without that search, and a no to it leaves the first tag', async () => {
    await skein.button('Change tags…').click();
    await skein.page.getByLabel('New tag').fill('Urgent');
    await expect(skein.page.getByLabel('Start from a search')).toHaveValue('');
    await skein.button('Start').click();
    await skein.search('tag:Wanted');
    await expect(skein.button('N No to the rest')).toBeVisible();
    await skein.button('N No to the rest').click();
    await expect(skein.page.getByText('Urgent: 0 found in 1 decided').first()).toBeVisible();
    await expect(skein.page.getByText('Wanted: 1 found').first()).toBeVisible();
    await skein.rows.first().click();
    await expect(skein.page.getByText('Answered no: Urgent')).toBeVisible();
  });

  await test.step('the ranking is saved as a model, which gives no percentage', async () => {
    await skein.button('Change tags…').click();
    await skein.page.getByLabel('New tag').clear();
    await skein.button('Start').click();
    await expect(skein.page.getByText('Nothing to decide here')).toBeVisible();
    await skein.button('Save the ranking').click();
    await expect(skein.page.getByText('“Wanted” was learnt from 1')).toBeVisible({ timeout: 60_000 });
    await skein.show('Documents');
    await skein.rows.first().click();
    await expect(skein.reader.getByText(/^Predicted:/)).toHaveText('Predicted: Wanted');
  });
});
