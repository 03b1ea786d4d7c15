import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Locator } from '@playwright/test';
import { ROOT, RunningApp } from '../e2e/app.ts';
import { Workbench } from '../e2e/workbench.ts';
import { type BenchOptions, measureSkein, median, printTable } from './harness.ts';

const CORPORA = {
  'enron-inboxes': {
    inputs: (folder: string) => [folder],
    queries: ['gas', 'meeting', '"natural gas"', 'calif*', 'ferc OR caiso'],
  },
  'hep-th': {
    inputs: (folder: string) => [join(folder, 'documents.csv'), '--links', join(folder, 'links.csv')],
    queries: ['string', 'theory', '"black hole"', 'supersym*', 'brane OR duality'],
  },
};
const OPENINGS = 3;
/** Each of 1.6 times: from the whole map of half a million documents to their matters. */
const ZOOM_STEPS = 7;
/** As a reader would, it lets the rest of the screen arrive before the next step. */
const PAUSE_MS = 800;
const CLUSTER_LIST = 'main [aria-label=Clusters] [role=treeitem]';
const LIST_COUNT = 'main h1[aria-live]';
const READER = 'article .scroller:has(h2)';
const MAP_FRAME = '[data-dots]:not([data-dots="0"])';

/** From the key or click that `act` makes until a frame is drawn in which `selector` holds other text. */
async function timeAnswer({ page }: Workbench, selector: string, act: () => Promise<void>) {
  const watch = await page.evaluateHandle((selector) => {
    const read = () => document.querySelector(selector)?.textContent;
    const before = read();
    let started = 0;
    for (const type of ['keydown', 'pointerdown'])
      addEventListener(type, (event) => (started = event.timeStamp), { capture: true, once: true });
    const elapsed = new Promise<number>((resolve, reject) => {
      setTimeout(() => reject(new Error(`${selector} did not change.`)), 120_000);
      const look = () =>
        read() && read() !== before
          ? setTimeout(() => resolve(performance.now() - started))
          : requestAnimationFrame(look);
      look();
    });
    return { elapsed };
  }, selector);
  await act();
  const milliseconds = await watch.evaluate(({ elapsed }) => elapsed);
  await page.waitForTimeout(PAUSE_MS);
  return milliseconds;
}

async function timeClicks(skein: Workbench, targets: Locator, selector: string) {
  const times: number[] = [];
  for (let index = 0; index < 5; index++)
    times.push(await timeAnswer(skein, selector, () => targets.nth(index).click()));
  return times;
}

/** The time from each frame to the next while the camera moves, and the longest stall of each step once it rests. */
async function timeZoom({ page }: Workbench) {
  const pane = page.getByRole('application');
  const [moving, resting]: number[][] = [[], []];
  let mostNames = 0;
  for (const key of [...'+'.repeat(ZOOM_STEPS), ...'-'.repeat(ZOOM_STEPS)]) {
    await pane.focus();
    const watch = await pane.evaluateHandle((pane, pause) => {
      const read = () => pane.querySelector('svg > g')?.getAttribute('transform');
      const frames = new Promise<{ gap: number; moved: boolean }[]>((resolve) => {
        const seen: { gap: number; moved: boolean }[] = [];
        let [last, lastMove, place] = [performance.now(), performance.now(), read()];
        const look = () => {
          const [now, moved] = [performance.now(), read() !== place];
          seen.push({ gap: now - last, moved });
          [last, lastMove, place] = [now, moved ? now : lastMove, read()];
          if (now - lastMove > pause) resolve(seen);
          else requestAnimationFrame(look);
        };
        requestAnimationFrame(look);
      });
      return { frames };
    }, PAUSE_MS);
    await page.keyboard.press(key);
    const frames = await watch.evaluate(({ frames }) => frames);
    moving.push(...frames.filter(({ moved }) => moved).map(({ gap }) => gap));
    resting.push(Math.max(0, ...frames.filter(({ moved }) => !moved).map(({ gap }) => gap)));
    mostNames = Math.max(mostNames, await pane.locator('text.subcluster').count());
  }
  if (mostNames === 0) throw new Error('Zooming named no topic.');
  await page.keyboard.press('0');
  return { 'Zoom, from frame to frame': moving, 'Zoom, the longest stall after each step': resting };
}

async function timeOverTime(skein: Workbench) {
  const toggle = skein.page.getByRole('switch', { name: 'Over time' });
  const time = await timeAnswer(skein, '[aria-label="Over time"] [role=group]', () => toggle.click());
  await toggle.click();
  return [time];
}

async function timeWork(skein: Workbench, queries: string[]) {
  const firstRow = '[role=option] strong';
  const mapClusters = skein.page.locator(CLUSTER_LIST);
  const onMap: number[] = [];
  await skein.page.waitForTimeout(PAUSE_MS);
  const zoom = await timeZoom(skein);
  const overTime = await timeOverTime(skein);
  await skein.page.waitForTimeout(PAUSE_MS);
  for (let index = 0; index < 5; index++) {
    onMap.push(await timeAnswer(skein, firstRow, () => mapClusters.nth(index).click()));
    await skein.button('Close the list').click();
    await skein.page.waitForTimeout(PAUSE_MS);
  }
  const [searches, filters]: number[][] = [[], []];
  for (const query of queries) {
    searches.push(await timeAnswer(skein, '[role=option]:has(mark) .line', () => skein.search(query)));
    filters.push(await timeAnswer(skein, LIST_COUNT, () => skein.bars('Clusters').first().click()));
    await timeAnswer(skein, LIST_COUNT, () => skein.button('Clear filters').click());
  }
  const documents = await timeClicks(skein, skein.rows, READER);
  const end = await timeAnswer(skein, READER, () => skein.page.getByRole('listbox').press('End'));
  return {
    ...zoom,
    'Show the clusters over time': overTime,
    'Search, to the first results': searches,
    'Filter those by their largest cluster, to the new count': filters,
    'Select a cluster on the map, to its list': onMap,
    'Select a document, to its text': documents,
    'Go to the last of all documents, to its text': [end],
  };
}

/** Times are from the start of Electron's process. */
async function open(scratch: string, project: string) {
  const started = performance.now();
  const skein = new Workbench(await RunningApp.launch(scratch, [project]));
  const until = async (selector: string) => {
    await skein.page.waitForFunction((selector) => document.querySelector(selector) !== null, selector, {
      timeout: 600_000,
    });
    return performance.now() - started;
  };
  return { skein, usable: await until(CLUSTER_LIST), map: await until(MAP_FRAME) };
}

export async function run({ data, scratch, settings }: BenchOptions): Promise<void> {
  if (process.platform === 'linux' && !process.env.DISPLAY) {
    const again = [
      join(ROOT, 'scripts/with-display.ts'),
      process.execPath,
      join(import.meta.dirname, 'run.ts'),
      data,
      'window',
    ];
    const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
    if (spawnSync(process.execPath, [...again, ...flags], { stdio: 'inherit' }).status !== 0)
      throw new Error('The window could not be timed.');
    return;
  }
  // --project names one project of mail with a default run, such as `scale` keeps, to time in place of these.
  const corpora = settings.project ? { [basename(settings.project)]: CORPORA['enron-inboxes'] } : CORPORA;
  for (const [name, { inputs, queries }] of Object.entries(corpora)) {
    // --projects names a folder that keeps these projects for next time.
    const project = settings.project
      ? resolve(settings.project)
      : join(settings.projects ?? scratch, `${name}.skein`);
    if (!settings.project && !existsSync(project)) {
      await measureSkein(['import', project, ...inputs(join(data, name))]);
      await measureSkein(['cluster', project, '--no-map']);
    }
    const first = await open(scratch, project);
    const work = await timeWork(first.skein, queries);
    await first.skein.app.close();
    const later = [];
    while (later.length < OPENINGS) {
      later.push(await open(scratch, project));
      await later.at(-1)!.skein.app.close();
    }
    const times = {
      'Start, to a usable window with its clusters': later.map(({ usable }) => usable),
      'Start, to the first frame of the map': later.map(({ map }) => map),
      'The same, when the window must first lay it out': [first.map],
      ...work,
    };
    const rows = Object.entries(times).map(([what, all]) => [
      what,
      all.length,
      Math.round(median(all)),
      Math.round(Math.max(...all)),
    ]);
    printTable(`The window on ${name}`, ['Step', 'Times', 'Median, ms', 'Slowest, ms'], rows);
  }
}
