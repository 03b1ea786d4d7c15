import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Locator } from '@playwright/test';
import type { Point } from '../../app/drawing/geometry.ts';
import type { RunningApp } from './app.ts';
import { toMbox, writeMailboxes, writePatents } from './corpora.ts';
import { expect, test } from './fixtures.ts';
import { runSkein, writeTable } from './projects.ts';
import { Workbench } from './workbench.ts';

class MapScreen extends Workbench {
  readonly pane = this.page.getByRole('application');
  readonly panel = this.page.getByRole('complementary', { name: 'Behind the map' });
  readonly heading = this.panel.getByRole('heading', { level: 2 }).first();
  readonly mapCounts = this.page.getByText(/^Showing /);
  readonly layer = this.page.locator('[data-dots]');

  static async open(app: RunningApp) {
    const map = new MapScreen(app);
    await expect(map.pane.locator('text.cluster').first()).toBeVisible();
    return map;
  }

  scene() {
    return this.app.call('map.scene', { run: 1 });
  }

  /** Presses a key that moves the camera, and waits for the move. */
  async fly(key: string) {
    const ground = this.pane.locator('svg > g').first();
    const before = await ground.getAttribute('transform');
    await this.pane.press(key);
    await expect(ground).not.toHaveAttribute('transform', before!);
  }

  /** Waits until the camera is at rest and the picture has caught up with it. */
  async pixelOf({ x, y }: Point) {
    await expect(this.layer).toHaveAttribute('style', /translate\(0px, 0px\) scale\(1\)/);
    return this.pane
      .locator('svg > g')
      .first()
      .evaluate(
        (ground: SVGGElement, point) => {
          const { x, y } = new DOMPoint(point.x, point.y).matrixTransform(ground.getScreenCTM()!);
          return [x, y] as [number, number];
        },
        { x, y },
      );
  }

  async placeOf(id: number) {
    const { ids, x, y } = (await this.scene()).documents;
    const row = Object.values(ids).indexOf(id);
    return { x: x[row], y: y[row] };
  }

  async click(mark: Locator, clickCount = 1) {
    const { x, y, width, height } = (await mark.boundingBox())!;
    await this.page.mouse.click(x + width / 2, y + height / 2, { clickCount });
  }

  /** Whether WebGL really puts colour on this spot: it looks different with the layer hidden. */
  async isPainted(point: Point) {
    const [x, y] = await this.pixelOf(point);
    const look = () => this.page.screenshot({ clip: { x: x - 1, y: y - 1, width: 2, height: 2 } });
    const shown = await look();
    await this.layer.evaluate((layer) => layer.toggleAttribute('hidden', true));
    const hidden = await look();
    await this.layer.evaluate((layer) => layer.toggleAttribute('hidden', false));
    return !shown.equals(hidden);
  }

  /** Pairs of names that overlap, and names that cross the edge of the pane. */
  faultyNames() {
    return this.pane.evaluate((pane) => {
      const frame = pane.getBoundingClientRect();
      const names = [...pane.querySelectorAll('text')].map((text) => ({
        text: text.textContent,
        box: text.getBoundingClientRect(),
      }));
      const overlap = (first: DOMRect, second: DOMRect) =>
        first.left < second.right &&
        second.left < first.right &&
        first.top < second.bottom &&
        second.top < first.bottom;
      return names.flatMap(({ text, box }, index) => [
        ...(box.left < frame.left ||
        box.right > frame.right ||
        box.top < frame.top ||
        box.bottom > frame.bottom
          ? [text]
          : []),
        ...names
          .slice(0, index)
          .filter((other) => overlap(box, other.box))
          .map((other) => `${text} on ${other.text}`),
      ]);
    });
  }
}

async function clustered(folder: string, k: number, ...inputs: string[]) {
  const project = path.join(folder, 'case.skein');
  await runSkein('import', project, ...inputs);
  await runSkein('cluster', project, '--k', String(k), '--starts', '1', '--no-map');
  return project;
}

test('an investigator reads mail from the map', async ({ folder, launch }) => {
  const map = await MapScreen.open(await launch(await clustered(folder, 3, writeMailboxes(folder))));
  const { app, page } = map;
  const { clusters } = (await app.call('runs.get'))!;
  const [harbour] = (await map.scene()).clusters;

  await test.step('it opens on named clusters and who bridges them', async () => {
    await expect(map.pane.locator('text.cluster tspan:first-child')).toHaveText(
      clusters.map(({ name }) => name.split(', ')[0]),
    );
    await expect(map.mapCounts).toHaveText('Showing 91 messages and 1 of 11 people');
    await expect(map.pane.locator('text.person')).toHaveText('Olga Overseer');
    expect(await map.faultyNames()).toEqual([]);
    await map.expectAccessible();
  });

  await test.step('a person and their edge to a cluster open their messages', async () => {
    await map.click(map.pane.locator('[data-person="Olga Overseer"]'));
    await expect(map.panel).toContainText('6 messages · in 3 clusters');
    const [olga] = (await app.call('map.people', { run: 1, limit: 1 })).people;
    const inward = 1 - (0.77 * harbour.radius) / Math.hypot(olga.x - harbour.x, olga.y - harbour.y);
    await page.mouse.click(
      ...(await map.pixelOf({
        x: olga.x + (harbour.x - olga.x) * inward,
        y: olga.y + (harbour.y - olga.y) * inward,
      })),
    );
    await expect(map.heading).toHaveText(`Olga Overseer in ${clusters[0].name}`);
    await expect(map.rows).toHaveCount(2);
  });

  await test.step('a message is a hyperedge around its people', async () => {
    await map.rows.first().click();
    await expect(map.pane.locator('.hyperedge')).toBeVisible();
    await expect(map.pane.locator('[data-person]')).toHaveCount(3);
    const outside = await map.pane.evaluate((pane) => {
      const hyperedge = pane.querySelector<SVGPathElement>('.hyperedge')!;
      return [...pane.querySelectorAll<SVGGElement>('[data-person]')].filter(
        (person) => !hyperedge.isPointInFill(new DOMPoint().matrixTransform(person.getCTM()!)),
      ).length;
    });
    expect(outside).toBe(0);
    await map.expectAccessible();
    for (let step = 0; step < 3; step++) await map.pane.press('Escape');
    await expect(map.heading).toHaveText('Clusters');
  });

  await test.step('the shared filter applies, and a dot opens its message', async () => {
    await map.search('secret payment');
    await map.show('Map');
    await expect(map.layer).toHaveAttribute('data-dots', '2');
    await expect(map.bars('Clusters')).toHaveCount(1);
    const [hit] = Object.values(await app.call('documents.find', { filter: { query: 'secret payment' } }));
    const place = await map.placeOf(hit);
    expect(await map.isPainted(place)).toBe(true);
    await page.mouse.move(...(await map.pixelOf(place)));
    await expect(page.getByRole('tooltip')).toContainText('Re: ');
    await page.mouse.click(...(await map.pixelOf(place)));
    await expect(map.reader).toContainText('Mind the secret payment');
    await map.pane.press('Escape');
    // The toolbar moves up under the second click.
    await map.button(/^Remove filter/).dblclick();
    await expect(map.layer).toHaveAttribute('data-dots', '91');
    await expect(page.getByRole('switch', { name: 'People' })).toBeChecked();
  });

  await test.step('an area is selected, labelled and then shown in the legend', async () => {
    const loop = [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => ({
      x: harbour.x + 1.1 * harbour.radius * Math.cos((eighth * Math.PI) / 4),
      y: harbour.y + 1.1 * harbour.radius * Math.sin((eighth * Math.PI) / 4),
    }));
    await map.button(/^Select an area/).click();
    await page.mouse.move(...(await map.pixelOf(loop[7])));
    await page.mouse.down();
    for (const corner of loop) await page.mouse.move(...(await map.pixelOf(corner)));
    await page.mouse.up();
    await expect(map.panel).toContainText('Selected area 31 messages');
    await map.labelSelection('harbour');
    await page.getByLabel('Colour by').selectOption('label');
    await expect(map.bars('Legend')).toHaveText(['harbour (31)', 'No label (60)']);
    await map.bars('Legend').last().click();
    await expect(map.panel).toContainText('No label 60 messages');
    await map.rows.first().click();
    await map.reader.getByRole('button', { name: 'Label', exact: true }).click();
    await map.reader.getByRole('button', { name: 'harbour', exact: true }).click();
    await expect(map.panel).toContainText('No label 59 messages');
  });

  await test.step('a drag moves the map and chooses nothing, and the wheel zooms on the pointer', async () => {
    const chosen = await map.heading.textContent();
    const [x, y] = await map.pixelOf(harbour);
    const offBy = async (point: Point) => {
      const [nowX, nowY] = await map.pixelOf(point);
      return Math.hypot(nowX - x - 30, nowY - y - 20);
    };
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 30, y + 20, { steps: 3 });
    await page.mouse.up();
    await expect.poll(() => offBy(harbour)).toBeLessThan(2);
    const beside = { x: harbour.x + 1, y: harbour.y };
    const before = await offBy(beside);
    await page.mouse.wheel(0, -100);
    await expect.poll(() => offBy(beside)).toBeGreaterThan(1.2 * before);
    expect(await offBy(harbour)).toBeLessThan(2);
    await expect(map.heading).toHaveText(chosen!);
    await map.fly('0');
  });

  await test.step('the keyboard walks the clusters and opens one', async () => {
    // As Caps Lock gives it.
    await map.pane.press('N');
    await expect(map.heading).toHaveText(clusters[0].name);
    await map.pane.press('Enter');
    await expect(map.pane.locator('text.heading').first()).toHaveText(clusters[0].name);
    await expect(
      map.pane.locator('[data-person="Edda Keel"], [data-person="Dirk Wharf"]').first(),
    ).toBeAttached();
    expect(await map.faultyNames()).toEqual([]);
    await map.pane.press('0');
    await expect(map.pane.locator('text.heading')).toHaveCount(0);
  });

  const filters = page.getByRole('region', { name: 'Filters' });

  await test.step('“Show on the map” shows the cluster, and not the person from before', async () => {
    await map.show('People');
    await map.rows.filter({ hasText: 'Skipper' }).click();
    await map.button('Show on the map').click();
    await expect(map.heading).toHaveText('Skipper');
    await map.show('Clusters');
    await map.clusters.nth(2).click();
    await map.button('Show on the map').click();
    await expect(map.heading).toHaveText(clusters[1].name);
  });

  await test.step('a filter follows its person through a merge, an undo and a split', async () => {
    await map.show('People');
    await map.rows.filter({ hasText: 'Skipper' }).click();
    await map.button('Sent 1').click();
    await map.show('People');
    await expect(map.rows).toHaveCount(2);
    await map.changeFilter('From Skipper', 'Turn into “not”');
    await map.rows.filter({ hasText: 'Dirk Wharf' }).click();
    await map.changeFilter('not From Skipper', 'Take “not” away');
    await map.button('Merge…').click();
    await map.dialog.getByRole('textbox').fill('skipper');
    await map.dialog.getByRole('button', { name: /^Skipper/ }).click();
    await map.button('Merge').click();
    await expect(filters).toContainText(/From\s*Dirk Wharf.*List 11 messages/s);
    await app.chooseMenuItem('undo');
    await expect(filters).toContainText(/From\s*Skipper.*List 1 message/s);
    await app.chooseMenuItem('redo');
    await map.button('Clear filters').click();
    await map.button('Sent 11').click();
    await map.show('People');
    await page.getByRole('checkbox', { name: /^Dirk Wharf/ }).check();
    await map.button('Split off').click();
    await expect(map.title).toHaveText('Skipper');
    await expect(filters).toContainText(/From\s*Skipper.*List 1 message/s);
    await map.button('Clear filters').click();
  });

  await test.step('dates apply only once they are in order', async () => {
    await map.show('Messages');
    await map.button('Filter').click();
    await page.getByLabel('Last day').fill('2024-01-31');
    await expect(map.title).toHaveText('10 messages');
    await page.getByLabel('First day').fill('2024-05-01');
    await expect(page.getByText('The last day is before the first')).toBeVisible();
    await expect(filters).toContainText('up to 31 Jan 2024');
    await page.getByLabel('Last day').fill('2024-05-31');
    await expect(map.title).toHaveText('11 messages');
    await page.keyboard.press('Escape');
  });

  await test.step('no control is cut off in a small window', async () => {
    await map.resize(1024, 640);
    await map.button('Select all').click();
    await map.labelSelection('Privileged, and to be withheld until counsel has read it', { replaces: true });
    const [notice, screen] = [await map.notices.boundingBox(), await page.getByRole('main').boundingBox()];
    expect(notice!.y).toBeGreaterThanOrEqual(screen!.y + screen!.height);
    for (const name of await page.getByRole('banner').first().locator('p > *').all())
      expect(await name.evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
    await map.rows.first().click();
    for (const [screen, shown] of [
      ['Messages', map.reader],
      ['Map', map.pane],
      ['Clusters', map.button('Split')],
      ['People', map.button('Merge…')],
    ] as const) {
      await map.show(screen);
      if (screen === 'Clusters') await map.clusters.nth(1).click();
      await expect(shown).toBeVisible();
      expect(await map.clippedControls(), screen).toEqual([]);
    }
    const job = app.ask('jobs.run', { name: 'cluster', params: { k: 30, starts: 100 } });
    await expect(map.button(/^Jobs: Finding clusters/)).toBeVisible();
    expect(await map.clippedControls()).toEqual([]);
    await app.call('jobs.cancel', { id: (await app.call('jobs.list', {})).at(-1)!.id });
    await job;
  });

  await test.step('a long message of a thread is read to its end', async () => {
    const file = path.join(folder, 'long.mbox');
    const headers = {
      From: 'ada.pomona@example.org',
      Subject: 'Re: minutes',
      References: '<0.0@example.org>',
    };
    writeFileSync(
      file,
      toMbox(headers, `Minutes follow. ${'The harvest was discussed.\n'.repeat(200)}That is all.`),
    );
    await runSkein('import', path.join(folder, 'case.skein'), file);
    await map.button('Clear filters').click();
    await map.search('subject:minutes');
    await expect(map.title).toHaveText('1 message');
    await map.rows.first().click();
    await map.tab('Thread').click();
    await expect(map.button(/^Read on/)).toBeVisible();
    await expect(map.reader).not.toContainText('That is all.');
    await map.button(/^Read on/).click();
    await expect(map.reader).toContainText('That is all.');
  });
});

test('a patent shows its citations, also after WebGL is lost', async ({ folder, launch }) => {
  const map = await MapScreen.open(await launch(await clustered(folder, 6, writePatents(folder, 600))));
  await map.click(map.pane.locator('text.cluster').first(), 2);
  await expect(map.pane.locator('text.subcluster').first()).toBeVisible();
  await map.pixelOf({ x: 0, y: 0 });
  expect(await map.faultyNames()).toEqual([]);

  const [id] = Object.values(
    await map.app.call('documents.find', { filter: { clusters: [1] }, order: 'typical' }),
  );
  const { cites, citedBy } = await map.app.call('documents.get', { id });
  await map.rows.first().click();
  await expect(map.mapCounts.locator('..')).toContainText('Cited by');
  await map.fly('Enter');
  const [here, ...others] = await Promise.all([id, ...cites, ...citedBy].map((each) => map.placeOf(each)));
  const furthest = others.reduce((best, other) =>
    Math.hypot(other.x - here.x, other.y - here.y) > Math.hypot(best.x - here.x, best.y - here.y)
      ? other
      : best,
  );
  expect(await map.isPainted(furthest)).toBe(true);

  const canvas = await map.layer.locator('.sigma-nodes').elementHandle();
  await canvas!.evaluate((lost: HTMLCanvasElement) =>
    lost.getContext('webgl2')!.getExtension('WEBGL_lose_context')!.loseContext(),
  );
  await canvas!.waitForElementState('hidden');
  await expect(map.layer).not.toHaveAttribute('data-dots', '0');
  expect(await map.isPainted(furthest)).toBe(true);
});

test('a large map says how much it leaves out, and draws all from closer', async ({ folder, launch }) => {
  const { documents, links } = writeTable(folder, 10_500);
  const map = await MapScreen.open(await launch(await clustered(folder, 3, documents, '--links', links)));
  await expect(map.mapCounts).toHaveText('Showing 10,000 of 10,500 documents');
  await expect(map.layer).toHaveAttribute('data-dots', '10000');
  await map.pane.press('n');
  await map.pane.press('Enter');
  await expect(map.mapCounts).toHaveText(/^Showing \d,\d{3} documents$/);
});

test('with no WebGL the map says so, and the clusters and lists still work', async ({ folder, launch }) => {
  const project = await clustered(folder, 3, writeTable(folder).documents);
  const map = await MapScreen.open(await launch('--disable-gpu', '--disable-software-rasterizer', project));
  await expect(map.page.getByText('no working WebGL')).toBeVisible();
  await map.click(map.pane.locator('text.cluster').first());
  await expect(map.panel).toContainText('30 documents');
  await map.button('List the documents').click();
  await expect(map.pane).toBeHidden();
  await expect(map.rows.first()).toBeVisible();
});
