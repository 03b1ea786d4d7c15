import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { expect, test } from './fixtures.ts';
import { makeProject, writeTable } from './projects.ts';

const NOT_PICKED = { failure: { code: 'usage', message: expect.stringContaining('picked or dropped') } };

async function listenOnLoopback() {
  const seen = { connections: 0 };
  const server = createServer((_, response) => response.end('reached'));
  server.on('connection', () => seen.connections++);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  server.unref();
  return { seen, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

test('the page has no Node, and runs no script but its own', async ({ app }) => {
  const found = await app.page.evaluate(async () => {
    const violation = new Promise((resolve) => {
      addEventListener(
        'securitypolicyviolation',
        (event) => event.blockedURI === 'inline' && resolve(event.effectiveDirective),
      );
    });
    document.body.append(
      Object.assign(document.createElement('script'), { text: 'globalThis.injected = true' }),
    );
    return {
      violation: await violation,
      globals: ['require', 'process', 'Buffer', 'jobChannel', 'injected'].filter(
        (name) => name in globalThis,
      ),
      bridge: Object.keys(skein).sort(),
    };
  });
  expect(found).toEqual({ violation: 'script-src-elem', globals: [], bridge: ['admit', 'call', 'listen'] });

  const spelling = await app.electron.evaluate(({ session }) =>
    session.defaultSession.getSpellCheckerLanguages(),
  );
  expect(spelling).toEqual([]);
  expect(await app.page.evaluate(() => Notification.requestPermission())).toBe('denied');
});

test('nothing reaches the network, from the page or from behind it', async ({ app }) => {
  const { seen, url } = await listenOnLoopback();
  const fromPage = await app.page.evaluate(async (url) => {
    const loaded = (element: EventTarget) =>
      new Promise((resolve) => {
        for (const type of ['load', 'open', 'error']) element.addEventListener(type, () => resolve(type));
      });
    document.head.append(Object.assign(document.createElement('link'), { rel: 'preconnect', href: url }));
    document.body.append(Object.assign(document.createElement('iframe'), { src: url }));
    navigator.sendBeacon(url);
    return Promise.all([
      fetch(url, { mode: 'no-cors' }).then(
        () => 'load',
        () => 'error',
      ),
      loaded(Object.assign(new Image(), { src: url })),
      loaded(new WebSocket(url.replace('http', 'ws'))),
    ]);
  }, url);
  expect(fromPage).toEqual(['error', 'error', 'error']);

  // No content security policy applies here, so these meet the two guards behind it.
  const fromMain = await app.electron.evaluate(async ({ session }, url) => {
    const attempt = (from: Electron.Session) => from.fetch(url).then(() => 'reached', String);
    const unfiltered = session.fromPartition('without-filter');
    unfiltered.webRequest.onBeforeRequest(null);
    return [await attempt(session.defaultSession), await attempt(unfiltered)];
  }, url);
  expect(fromMain).toEqual([
    expect.stringContaining('BLOCKED_BY_CLIENT'),
    expect.stringContaining('NAME_NOT_RESOLVED'),
  ]);
  expect(seen.connections).toBe(0);

  await fetch(url);
  expect(seen.connections).toBe(1);
});

test('the window goes nowhere else and opens no other', async ({ app }) => {
  const { seen, url } = await listenOnLoopback();
  expect(await app.page.evaluate((url) => open(url) === null, url)).toBe(true);
  const outcome = await app.electron.evaluate(async ({ BrowserWindow }, url) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const refused = new Promise((resolve) =>
      webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
    );
    await webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
    return {
      refused: await refused,
      at: webContents.getURL(),
      windows: BrowserWindow.getAllWindows().length,
    };
  }, url);
  expect(outcome).toEqual({ refused: true, at: expect.stringMatching(/^skein:\/\/app\//), windows: 1 });
  expect(seen.connections).toBe(0);
});

test("the app's own scheme serves nothing outside its folders", async ({ app }) => {
  const paths = ['index.html', '../../package.json', '..%2f..%2fpackage.json', '%2e%2e/%2e%2e/package.json'];
  const statuses = await app.electron.evaluate(
    ({ net }, paths) =>
      Promise.all(paths.map(async (path) => (await net.fetch(`skein://app/${path}`)).status)),
    paths,
  );
  expect(statuses).toEqual([200, 404, 404, 404]);
});

test('calls are checked for their sender, their name and their arguments', async ({ launch, folder }) => {
  const app = await launch(await makeProject(folder));
  const refused = { failure: { code: 'usage' } };
  expect(await app.ask('constructor')).toMatchObject(refused);
  expect(await app.ask('jobs.cancel', { id: 'all' })).toMatchObject(refused);
  expect(await app.ask('jobs.run', { name: 'toString', params: {} })).toMatchObject(refused);
  expect(await app.ask('documents.get', { id: '1 OR 1' })).toMatchObject(refused);

  // Even the app's own window gets no answer once it shows another page.
  const reply = await app.electron.evaluate(async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    await webContents.loadURL('data:text/html,elsewhere');
    return webContents.executeJavaScript(`skein.call('shell.state', {}).catch(String)`);
  });
  expect(reply).toContain('Only the window of Skein');
});

test('the page can name only files that the user picked', async ({ app, folder }) => {
  const shared = path.join(folder, 'shared');
  const secret = path.join(folder, 'shared-not');
  for (const made of [shared, secret]) mkdirSync(made);
  const [allowed, forbidden] = [shared, secret].map((place) => writeTable(place).documents);
  const importing = (params: object) => app.ask('jobs.run', { name: 'import', params });

  await app.willSaveAs(path.join(folder, 'case.skein'));
  await app.call('shell.createProject', { name: 'case' });
  expect(await importing({ inputs: [allowed] })).toMatchObject(NOT_PICKED);

  await app.willPick(shared);
  await app.call('shell.pick', { what: 'folders' });
  expect(await importing({ inputs: [forbidden] })).toMatchObject(NOT_PICKED);
  expect(await importing({ inputs: [`${shared}/../shared-not/documents.csv`] })).toMatchObject(NOT_PICKED);
  expect(await importing({ inputs: [allowed], links: [forbidden] })).toMatchObject(NOT_PICKED);
  expect(await app.ask('shell.openProject', { path: forbidden })).toMatchObject(NOT_PICKED);
  expect(await app.ask('shell.reveal', { path: forbidden })).toMatchObject(NOT_PICKED);
  expect(await app.ask('shell.setPreferences', { gpuLibraries: secret })).toMatchObject(NOT_PICKED);
  expect(await app.page.evaluate((name) => skein.admit([new File([], name)]), forbidden)).toEqual([]);
  expect(await importing({ inputs: [allowed] })).toMatchObject({ value: { kept: 90 } });
});

test('a file that was picked for reading cannot be written', async ({ launch, folder }) => {
  const app = await launch(await makeProject(folder));
  const [input, output] = ['input.csv', 'output.csv'].map((name) => path.join(folder, name));
  writeFileSync(input, 'evidence');
  await app.willPick(input);
  await app.call('shell.pick', { what: 'files' });
  const exporting = (out: string) =>
    app.ask('jobs.run', { name: 'export', params: { what: 'documents', out } });

  expect(await exporting(input)).toMatchObject(NOT_PICKED);
  expect(readFileSync(input, 'utf8')).toBe('evidence');

  await app.willSaveAs(output);
  await app.call('shell.pickOutput', { name: 'documents', extensions: ['csv'] });
  await expect.poll(async () => (await app.call('shell.state', {})).project).not.toBeNull();
  expect(await exporting(output)).toHaveProperty('value');
  expect(existsSync(output)).toBe(true);
});
