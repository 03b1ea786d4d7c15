import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ProjectService } from '../../../app/project/service.ts';
import { recordEdit } from '../../../app/store/history/edits.ts';
import { stampColumns } from '../../../app/store/history/stamp.ts';
import { Project } from '../../../app/store/project.ts';
import { mboxEntry } from '../../office.ts';
import { scratchFolder } from '../../workbench.ts';

const ROWS = ['a,Pots,red clay is fired', 'b,Rugs,wool is spun', 'c,Linen,flax is retted'];
const table = (rows = ROWS) => `id,title,text\n${rows.join('\n')}\n`;

/** A reviewer with a project of their own: of these sources, or a copy of a project file. */
async function reviewer(name: string, from: string | Record<string, string> = { 'shelf.csv': table() }) {
  const { path, write } = scratchFolder();
  const file = path('case.skein');
  if (typeof from === 'string') copyFileSync(from, file);
  const service = new ProjectService(file, { create: true, reviewer: name });
  const project = new Project(file, { reviewer: name });
  onTestFinished(() => [service, project].forEach((open) => open.close()));
  const warnings: string[] = [];
  const run = (job, params = {}) => service.run(job, params, { onWarning: (text) => warnings.push(text) });
  const call = (method, params = {}) => service.call(method, params);
  if (typeof from !== 'string')
    await run('import', { inputs: Object.entries(from).map(([source, text]) => write(source, text)) });
  const row = (key: string) => project.value('SELECT id FROM documents WHERE key = ?', key);
  const on = (key: string) => ({ documents: [row(key)] });
  let sent = 0;
  return {
    ...{ path, write, project, run, call, warnings, row, on },
    tag: (key, tag) => call('edit.tag', { filter: on(key), add: [tag] }),
    untag: (key, tag) => call('edit.tag', { filter: on(key), remove: [tag] }),
    note: (key, note) => call('edit.note', { filter: on(key), note }),
    label: (key, label) => call('edit.label', { ...on(key), label }),
    find: (key, passage, note) =>
      recordEdit(project, 'Mark', [
        {
          table: 'findings',
          key: `finding-${key}`,
          row:
            note === ''
              ? null
              : {
                  document: row(key),
                  file: null,
                  file_name: null,
                  passage,
                  start: 0,
                  note,
                  date: null,
                  ...stampColumns(project),
                },
        },
      ]),
    save: (name, root) =>
      recordEdit(project, 'Save', [
        {
          table: 'saved_searches',
          key:
            project.value('SELECT id FROM saved_searches WHERE name = ?', name) ??
            project.value('SELECT ifnull(max(id), 0) + 1 FROM saved_searches'),
          row: root && { name, filter: JSON.stringify({ version: 1, root }), ...stampColumns(project) },
        },
      ]),
    send: async () => (await run('export', { what: 'work', out: path(`work-${++sent}.json`) })).out,
    take: (...inputs) => run('importWork', { inputs }),
    copy: () => (project.run('VACUUM INTO ?', path('copy.skein')), path('copy.skein')),
    /** All work, read from the tables. */
    work: (stamp = `ifnull(made_by, '?')`) =>
      project.column(
        `SELECT concat_ws(' ', key, value, ${stamp}) AS line FROM (
           SELECT document, '#' || tag AS value, made_by, made_at FROM tags
           UNION ALL SELECT document, 'note:' || note, made_by, made_at FROM notes
           UNION ALL SELECT document, 'label:' || label, made_by, made_at FROM labels WHERE label NOT NULL
           UNION ALL SELECT document, 'finding:' || passage || ':' || note, made_by, made_at FROM findings
           UNION ALL SELECT NULL, name || ':' || (filter -> 'root'), made_by, made_at FROM saved_searches)
         LEFT JOIN documents ON id = document ORDER BY line`,
      ),
  };
}

const pair = async () => [
  await reviewer('Ann'),
  await reviewer('Bo', { 'other.csv': table(ROWS.toReversed()) }),
];
const sides = ({ conflicts }) =>
  conflicts.map(({ mine, theirs }) => `${mine.value} ${mine.by} | ${theirs.value} ${theirs.by}`).sort();

test('the name is the account’s until it is set, and is kept outside the project', async () => {
  const { folder, path } = scratchFolder();
  vi.stubEnv('XDG_CONFIG_HOME', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { run, tag, work } = await reviewer(undefined);
  await tag('a', 'Hot');
  expect(await run('reviewer', { name: ' Ann  Lee ' })).toEqual({ reviewer: 'Ann Lee' });
  await tag('b', 'Hot');
  expect(work()).toEqual([`a #Hot ${userInfo().username}`, 'b #Hot Ann Lee']);
  expect(existsSync(path('skein/reviewer.txt'))).toBe(true);
  expect(await run('reviewer', { name: '' })).toEqual({ reviewer: userInfo().username });
});

test('all five kinds merge as one step, once, with no words of a document and no new preparation', async () => {
  const [ann, bo] = await pair();
  await bo.tag('c', 'hot');
  await ann.tag('a', 'Hot');
  await ann.note('b', 'Ask');
  await ann.label('c', 'cloth');
  ann.find('a', 'clay is', 'See');
  ann.save('Chosen', { documents: ['b'] });
  ann.save('Local', { query: 'cluster:2' });
  const file = await ann.send();
  expect(ann.warnings.join()).toContain('“Local”');
  expect(readFileSync(file, 'utf8')).not.toMatch(/Pots|Rugs|Linen|clay|wool|flax|shelf/);

  const { corpus } = bo.project.revisions();
  expect(await bo.take(file)).toMatchObject({
    from: ['Ann'],
    added: { tag: 1, note: 1, label: 1, finding: 1, search: 1 },
  });
  expect(bo.work()).toEqual([
    'Chosen:{"documents":["b"]} Ann',
    'a #hot Ann',
    'a finding:clay is:See Ann',
    'b note:Ask Ann',
    'c #hot Bo',
    'c label:cloth Ann',
  ]);
  expect(bo.project.revisions().corpus).toBe(corpus);
  expect(await bo.take(file)).toMatchObject({ unchanged: 5, undoable: false });
  await bo.call('history.undo');
  expect(bo.work()).toEqual(['c #hot Bo']);
  await bo.take(file);
  expect(bo.work()).toHaveLength(6);
});

test('conflicts overwrite nothing, are settled undoably, and the decisions travel back', async () => {
  const [ann, bo] = await pair();
  await ann.tag('a', 'Hot');
  await bo.take(await ann.send());
  await bo.untag('a', 'Hot');
  await ann.untag('a', 'Hot');
  await ann.tag('a', 'Hot');
  for (const [who, word] of [
    [ann, 'one'],
    [bo, 'two'],
  ]) {
    await who.note('b', word);
    await who.label('c', word.toUpperCase());
    who.find('a', 'clay', word);
    who.save('S', { query: word });
  }
  const before = ann.work();
  const file = await bo.send();
  const merge = await ann.take(file);
  expect(sides(merge)).toEqual([
    'Hot Ann | null Bo',
    'ONE Ann | TWO Bo',
    'S: search “one” Ann | S: search “two” Bo',
    'one Ann | two Bo',
    '“clay”\none Ann | “clay”\ntwo Bo',
  ]);
  expect(merge.conflicts.every(({ mine, theirs }) => mine.at && theirs.at)).toBe(true);
  expect(ann.work()).toEqual(before);
  expect(await ann.take(file)).toMatchObject({ undoable: false, conflicts: merge.conflicts });
  expect((await bo.take(await ann.send())).conflicts).toHaveLength(5);

  await expect(ann.call('edit.settle', { keep: 'both' })).rejects.toThrow('Only of notes');
  await ann.call('edit.settle', { keep: 'theirs' });
  expect(ann.work()).toEqual(bo.work());
  await ann.call('history.undo');
  expect([ann.work(), await ann.call('work.countConflicts')]).toEqual([before, 5]);
  await ann.call('edit.settle', { keep: 'both', kind: 'note' });
  await ann.call('edit.settle', { keep: 'mine' });
  expect(await ann.take(file)).toMatchObject({ undoable: false, conflicts: [] });
  expect((await bo.take(await ann.send())).conflicts).toEqual([]);
  expect(bo.work()).toEqual(before.with(3, 'b note:one\n\ntwo Ann'));
});

test('a copy of the project is another reviewer, whose changes are no conflicts', async () => {
  const ann = await reviewer('Ann');
  await ann.tag('a', 'Hot');
  await ann.note('b', 'first');
  const bo = await reviewer('Bo', ann.copy());
  await bo.untag('a', 'Hot');
  await bo.note('b', 'second');
  expect(await ann.take(await bo.send())).toMatchObject({
    removed: { tag: 1 },
    changed: { note: 1 },
    conflicts: [],
  });
  expect(ann.work()).toEqual(['b note:second Bo']);
});

test('a merge can be undone and redone after a source of its documents is taken out', async () => {
  const sources = { 'one.csv': table(ROWS.slice(0, 1)), 'two.csv': table(ROWS.slice(1)) };
  const [ann, bo] = [await reviewer('Ann', sources), await reviewer('Bo', sources)];
  await bo.note('a', 'mine');
  await ann.call('edit.note', { filter: {}, note: 'Ask' });
  await ann.tag('a', 'Hot');
  await bo.take(await ann.send());
  await bo.call('history.undo');
  await bo.run('takeOut', { source: bo.path('one.csv') });
  await bo.call('history.redo');
  expect([bo.work(), await bo.call('work.conflicts')]).toEqual([['b note:Ask Ann', 'c note:Ask Ann'], []]);
});

test('work with no place is named, and another table’s row of the same id gets none', async () => {
  const ann = await reviewer('Ann');
  const bo = await reviewer('Bo', { 'b.csv': table(['a,Hats,felt is pressed', ROWS[1], 'd,Mats,reed']) });
  await bo.run('remove', { filter: bo.on('b') });
  await ann.call('edit.tag', { filter: {}, add: ['Hot'] });
  const { unplaced } = await bo.take(await ann.send());
  expect(unplaced.map(({ id, reason }) => `${id} ${reason}`)).toEqual([
    'a different',
    'b removed',
    'c missing',
  ]);
  expect(bo.work()).toEqual([]);
});

test('versions of a message and people keep their work in any order of import', async () => {
  const version = (terms: string) =>
    mboxEntry(
      {
        'Message-ID': '<m@example.org>',
        Date: '1 Jan 2002 10:00 +0000',
        From: 'Ada <ada@example.org>',
        Subject: 'Deal',
        'Content-Type': 'multipart/mixed; boundary=b',
      },
      `--b\n\nSee the terms.\n--b\nContent-Disposition: attachment; filename=terms.txt\n\n${terms}\n--b--`,
    );
  const ann = await reviewer('Ann', { 'a.mbox': version('cheap') + version('dear') });
  const bo = await reviewer('Bo', { 'b.mbox': version('dear') + version('cheap') });
  for (const query of ['cheap', 'dear']) await ann.call('edit.tag', { filter: { query }, add: [query] });
  const people = [{ address: 'ada@example.org', name: 'Ada' }];
  ann.save('Hers', { people });
  const file = await ann.send();
  expect(readFileSync(file, 'utf8')).not.toMatch(/Ada|example|Deal|terms/);
  expect(await bo.take(file)).toMatchObject({ added: { tag: 2 }, unplaced: [] });
  for (const query of ['cheap', 'dear'])
    expect(await bo.call('documents.find', { filter: { query, tag: query } })).toHaveLength(1);
  expect(bo.work()).toContain(`Hers:${JSON.stringify({ people })} Ann`);
});

test('a damaged or newer file is refused, and one that an editor saved again is not', async () => {
  const { tag, send, take, write } = await reviewer('Ann');
  await tag('a', 'Hot');
  const text = readFileSync(await send(), 'utf8');
  for (const damaged of [text.slice(0, -30), text.replace('Hot', 'Hit')])
    await expect(take(write('x', damaged))).rejects.toThrow('damaged');
  await expect(take(write('x', text.replace('"skeinWork":1', '"skeinWork":2')))).rejects.toThrow(
    'newer Skein',
  );
  expect(await take(write('x', `\ufeff${JSON.stringify(JSON.parse(text), null, 2)}`))).toMatchObject({
    unchanged: 1,
  });
});

test('format 1’s work has no stamp, the corpus’s labels stay behind, and an open sample takes no label', async () => {
  const [ann, bo] = [
    await reviewer('Ann', 'test/formats/format-1.skein'),
    await reviewer('Bo', 'test/formats/format-1.skein'),
  ];
  const own = ann.project.column('SELECT document FROM labels');
  expect(await ann.call('work.stamps', { document: own[0] })).toMatchObject([
    { kind: 'label', by: null, at: null },
  ]);
  const [document] = bo.project.column('SELECT document FROM open_sample');
  await ann.call('edit.label', { documents: [document], label: 'harbour' });
  const file = await ann.send();
  expect(JSON.parse(readFileSync(file, 'utf8')).work.filter(({ content }) => content)).toHaveLength(
    own.length + 1,
  );
  const before = [bo.work(), await bo.call('review.sample')];
  expect(await bo.take(file)).toMatchObject({ unplaced: [{ reason: 'sample' }], conflicts: [] });
  expect([bo.work(), await bo.call('review.sample')]).toEqual(before);
});

test('exchanges converge, and only what both sides changed can conflict', async () => {
  const both = await pair();
  const edit = fc.record({
    side: fc.nat(1),
    kind: fc.constantFrom('tag', 'note', 'label', 'finding', 'search'),
    key: fc.constantFrom('a', 'b'),
    value: fc.constantFrom('x', 'y', ''),
    undone: fc.constantFrom(false, false, false, true),
  });
  const round = fc.record({
    edits: fc.array(edit, { maxLength: 8 }),
    first: fc.nat(1),
    crossed: fc.boolean(),
    keep: fc.constantFrom('mine', 'theirs'),
  });
  const steps = (who) => who.project.value('SELECT count(*) FROM edits WHERE NOT undone');
  const marks = { tag: '#T', note: 'note:', label: 'label:', finding: 'finding:' };
  const valueOf = (who, item: string) => {
    const [kind, key] = item.split(' ');
    return who
      .work('NULL')
      .find((line) => line.startsWith(kind === 'search' ? `${key}:` : `${key} ${marks[kind]}`));
  };
  const files: string[] = [];
  let conflicts = 0;
  for (const { edits, first, crossed, keep } of fc.sample(round, { seed: 7, numRuns: 60 })) {
    const touched = [new Set<string>(), new Set<string>()];
    for (const { side, kind, key, value, undone } of edits) {
      const who = both[side];
      const before = steps(who);
      if (kind === 'tag') await (value || !valueOf(who, `tag ${key}`) ? who.tag : who.untag)(key, 'T');
      if (kind === 'note') await who.note(key, value);
      if (kind === 'label') await who.label(key, value || null);
      if (kind === 'finding') who.find(key, 'is', value);
      if (kind === 'search') who.save(key, value ? { query: value } : null);
      if (undone && steps(who) > before) await who.call('history.undo');
      else touched[side].add(`${kind} ${key}`);
    }
    const oneSided = [0, 1].flatMap((side) =>
      [...touched[side].difference(touched[1 - side])].map((item) => [item, valueOf(both[side], item)]),
    );
    const [one, other] = [both[first], both[1 - first]];
    const inThePost = crossed ? [await other.send()] : [];
    files.push(await one.send());
    const merge = await other.take(files.at(-1));
    await one.take(...inThePost);
    for (const { kind, document, mine, theirs } of merge.conflicts)
      expect(touched[0].intersection(touched[1])).toContain(
        `${kind} ${document?.id ?? (mine.value ?? theirs.value)[0]}`,
      );
    conflicts += merge.conflicts.length;
    await other.call('edit.settle', { keep });
    expect((await one.take(await other.send())).conflicts).toEqual([]);
    expect(one.work('made_by, made_at')).toEqual(other.work('made_by, made_at'));
    for (const [item, value] of oneSided) expect(valueOf(one, item)).toBe(value);
  }
  expect(conflicts).toBeGreaterThan(5);
  for (const who of both) expect(await who.take(...files)).toMatchObject({ undoable: false });
});
