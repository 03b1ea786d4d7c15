import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { previewTable } from '../../../../app/corpus/tables/preview.ts';
import { readQueries } from '../../../../app/corpus/tables/queries.ts';
import { importRequest } from '../../../../app/protocol/importing.ts';
import { sourceOf } from './reading.ts';

it('previews what stops an import until the request settles it', async () => {
  const source = sourceOf('odd.csv', 'ref,prose,date\n1,Wet clay must dry for a week or more,01/02/2024\n');
  const problemWith = async (options: object): Promise<string | undefined> =>
    (await previewTable(source, importRequest.parse(options)))?.problem?.settings?.[0].name;
  expect(await problemWith({})).toBe('textColumn');
  expect(await problemWith({ textColumn: 'prose' })).toBe('dateOrder');
  expect(await problemWith({ textColumn: 'prose', dateOrder: 'dmy' })).toBeUndefined();
});

it('has no preview of mail, or of patent formats that need no mapping', async () => {
  const files = {
    'a.eml': 'From: Park, Ada <ada@example.org>\nTo: li@example.org\nSubject: Kiln\n\nid,title\n1,Kiln\n',
    'b.xml': '<?xml version="1.0"?>\n<us-patent-grant lang="EN">\n</us-patent-grant>\n',
    'c.tsv': 'patent_id\tcpc_group\n1\tF27B1/00\n',
  };
  for (const [name, content] of Object.entries(files)) {
    expect(
      await previewTable(sourceOf(name, content), importRequest.parse({ inputs: [name] })),
    ).toBeUndefined();
  }
});

it('reads queries, and names the line of a broken one', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'skein-queries-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'queries.csv');
  await expect(readQueries(path)).rejects.toThrow('There is no file');
  writeFileSync(path, 'ID;Title;Abstract\n007;Kiln;Wet clay\n');
  expect(await readQueries(path)).toEqual([
    { id: '007', title: 'Kiln', text: 'Wet clay', claims: '', family: '' },
  ]);
  writeFileSync(path, 'id,title,text\n1,Kiln,Wet,clay\n');
  await expect(readQueries(path)).rejects.toThrow('line 2');
});

it("shows a mail table's people, and asks where its prose has no known name", async () => {
  const source = sourceOf(
    'm.csv',
    'from,to,subject,Nachricht\na@x.org,b@x.org,Kiln,The clay is too wet to be fired today\n',
  );
  expect(await previewTable(source, importRequest.parse({}))).toMatchObject({
    mapping: { fromColumn: 'from', toColumn: 'to' },
    problem: { message: expect.stringContaining('"Nachricht"') },
  });
});
