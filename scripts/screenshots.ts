// Makes the pictures in docs/images, from the built-in sample and from invented patents.
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { RunningApp } from '../test/e2e/app.ts';
import { writePatents } from '../test/e2e/corpora.ts';
import { Workbench } from '../test/e2e/workbench.ts';
import { ROOT, say } from './commands.ts';

const DRAFT =
  'A floating platform for a wind turbine, in which a pitch controller trims the ballast tank ' +
  'so that the load on each mooring line and its seabed anchor stays even.';
const CLAIM =
  'A wind turbine comprising: a floating platform that supports a ballast tank; ' +
  'a pitch controller that acts on a mooring line; and a heated mat against ice.';
/** Lets flights end and late answers arrive. */
const SETTLE_MS = 1500;

async function capture({ app, page, notices }: Workbench, name: string, height = 800) {
  await app.electron.evaluate(
    ({ BrowserWindow }, height) => BrowserWindow.getAllWindows()[0].setContentSize(1280, height),
    height,
  );
  await notices.getByRole('button').first().waitFor({ state: 'hidden' });
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLE_MS);
  await app.call('project.overview', {});
  await page.screenshot({ path: path.join(ROOT, 'docs/images', `${name}.png`) });
  say(`Wrote docs/images/${name}.png`);
}

function mapIsDrawn({ page }: Workbench) {
  return page.locator('[data-dots]:not([data-dots="0"])').waitFor();
}

async function pictureMail(skein: Workbench) {
  await skein.button(/^Open the sample/).click();
  await mapIsDrawn(skein);
  await skein.clusterInto(10);
  const clusters = skein.page.getByRole('treeitem');
  await clusters.nth(9).waitFor();
  await mapIsDrawn(skein);
  await capture(skein, 'map', 640);

  await clusters.filter({ hasText: 'rpm' }).first().click();
  await skein.button('Details').click();
  await capture(skein, 'cluster');

  await skein.search('"sequences window"');
  await skein.rows.first().click();
  await skein.tab('Thread').click();
  await capture(skein, 'thread');
  await skein.button('Clear filters').click();

  await skein.show('Review');
  await skein.button('Find by tag').click();
  await skein.page.getByLabel('New tag').fill('Packaging');
  await skein.page.getByLabel('Start from a search').fill('rpm apt');
  await skein.button('Start').click();
  await skein.review(...'yyyyyy');
  await capture(skein, 'review');
}

async function picturePatents(skein: Workbench, folder: string) {
  await skein.app.chooseMenuItem('close-project');
  await skein.startProject(folder, writePatents(folder, 900, { priorities: true }));
  await skein.clusterInto(6);
  await skein.show('Landscape');
  await skein.page.getByRole('group', { name: 'Owners by topic' }).waitFor();
  await capture(skein, 'landscape');

  await skein.show('Suggest');
  const draft = skein.page.getByRole('textbox', { name: 'Draft text' });
  await draft.fill(DRAFT);
  await skein.button('Find patents').click();
  await skein.page.getByRole('img', { name: "The draft's place on the map" }).waitFor();
  await capture(skein, 'suggest');

  await draft.fill(CLAIM);
  await skein.button('Chart the claim').click();
  const chart = skein.page.getByRole('table', { name: 'Claim chart' });
  await chart.getByRole('row').nth(2).getByRole('button', { name: 'Accept' }).first().click();
  await capture(skein, 'claim-chart');
}

using folder = mkdtempDisposableSync(path.join(tmpdir(), 'skein-screenshots-'));
const app = await RunningApp.launch(folder.path);
try {
  app.page.setDefaultTimeout(60_000);
  await app.call('shell.setPreferences', { theme: 'light' });
  const skein = new Workbench(app);
  await pictureMail(skein);
  await picturePatents(skein, folder.path);
} finally {
  await app.close();
}
