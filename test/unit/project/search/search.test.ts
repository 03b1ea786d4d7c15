import { expect, test } from 'vitest';
import { mboxEntry } from '../../../office.ts';
import { workbench } from '../../../workbench.ts';

const TABLE = `id,title,text
a,Baking,red apple pie
b,Orchard,green apple and pear
c,Town,pear near the Café in Łódź
d,Power,東京都の電力市場について
e,Notes,text: don't drop table documents at 10:30
f,Re: budget,the Straße by the oﬃce is at https://example.org/map?town=2 or not
g,Άλφα,co\u00adoperation on ＣＯ₂ ΟΔΟΣ
`;

/** Every query is asked of one project, and all wrong answers are shown together. */
async function expectAnswers(find, expected: Record<string, string>) {
  const answers = {};
  for (const query of Object.keys(expected)) answers[query] = await find(query);
  expect(answers).toEqual(expected);
}

test('words, operators, wildcards and pasted text find what they say', async () => {
  const { add, keys } = workbench();
  await add('documents.csv', TABLE);
  await expectAnswers(async (query) => (await keys({ query })).sort().join(''), {
    ...{ '': 'abcdefg', apple: 'ab', 'apple pear': 'b', 'apple and pear': 'b', 'pie Or cafe': 'ac' },
    ...{ 'apple not pear': 'a', 'apple AND NOT pear': 'a', 'apple -pear': 'a', 'NOT apple': 'cdefg' },
    ...{ '(red OR green) pear': 'b', 'red OR green pear': 'ab', '"and"': 'b', '"or not"': 'f', near: 'c' },
    ...{ '"apple pie"': 'a', '“apple pie”': 'a', '„pie apple“': '', '‘pie apple’': '', "'apple pie'": 'a' },
    ...{ 'app*': 'ab', 'app!': 'ab', '"green app*"': 'b', '"green app"*': 'b', '*ple': 'abf', 'p*r': 'bcd' },
    ...{ 'p?e': 'a', 'pie?': '', '"apple pie?"': 'a', '"apple pi?"': 'a', 'aplpe~': 'ab', 'aple~': 'ab' },
    ...{
      'red w/2 pie': 'a',
      'pie W/2 red': 'a',
      'red w/1 pie': '',
      'red pre/2 pie': 'a',
      'pie pre/2 red': '',
    },
    ...{ '"green apple" w/2 (pear OR plum)': 'b', 'apple w/5 apple': '', 'baking w/5 red': '' },
    ...{ '(red pre/2 pie) pre/2 apple': '', 'title:baking': 'a', 'subject:apple': '', 'Title: town': 'c' },
    ...{ CAFÉ: 'c', lodz: 'c', strasse: 'f', STRAßE: 'f', office: 'f', cooperation: 'g', co2: 'g' },
    ...{ αλφα: 'g', οδος: 'g', 電力: 'd', '電力*': 'd', 力電: '', "text: don't": 'e', '10:30': 'e' },
    ...{ 'Re: budget': 'f', 'Re: budget?': 'f', 'RE:budget': 'f', 'https://example.org/map?town=2': 'f' },
    ...{ '(https://example.org/map)': 'f', 'apple & pear': 'b', 'apple - pear': 'b' },
  });
});

const attaching = (...names: string[]) =>
  [
    '',
    ...names.map(
      (name) => `Content-Disposition: attachment; filename="${name}"\nContent-Type: application/pdf`,
    ),
  ]
    .map((headers) => `--part\n${headers}\n\nSee these.\n`)
    .join('') + '--part--';

const MAIL = [
  mboxEntry(
    {
      From: '"Lund, Ann B." <ann@mill.example>',
      To: 'Tom Reed <tom@sales.yard.example>',
      Subject: 'a timber',
    },
    'Dear Tom,\n\nThe oak is sold.\n\n-- \nAnn Lund, sawyer',
  ),
  mboxEntry(
    {
      From: 'Tom Reed <tom@sales.yard.example>',
      To: 'ann@mill.example',
      Cc: 'mary.ann@mill.example',
      Subject: 'Re: b timber',
    },
    'Then birch will do.\n\n> The walnut is sold.',
  ),
  mboxEntry(
    {
      From: 'woodworm@post.example',
      To: 'tom@courtyard.example',
      Bcc: 'Eve Holt <eve@mill.example>',
      Subject: 'c',
    },
    'Look at this.\n\n-----Original Message-----\nFrom: Someone\nSent: Monday, May 7, 2001 9:00 AM\nTo: Ann\nSubject: Old\n\nThe birch has rot.',
  ),
  mboxEntry(
    { From: 'mary.ann@mill.example', Subject: 'd', 'Content-Type': 'multipart/mixed; boundary=part' },
    attaching('Price list.pdf', 'Terms.pdf'),
  ),
].join('');

async function mailProject() {
  const bench = workbench();
  await bench.add('mail.mbox', MAIL);
  const find = async (query) => {
    const rows = await bench.call('documents.rows', {
      ids: await bench.call('documents.find', { filter: { query } }),
    });
    return rows
      .map(({ title }) => title.replace('Re: ', '')[0])
      .sort()
      .join('');
  };
  return { ...bench, find };
}

test('the fields of mail', async () => {
  await expectAnswers((await mailProject()).find, {
    ...{
      'from:lund': 'a',
      'to:lund': 'b',
      'from:"ann lund"': 'a',
      'from:"Lund, Ann"': 'a',
      'from:ann': 'ad',
    },
    ...{ 'from:ann@mill.example': 'a', 'from:ANN@mill': 'a', 'from:*@mill.example': 'ad', 'from:ann@': 'a' },
    ...{ 'from:(lund OR reed)': 'ab', 'from:(NOT lund)': 'bcd', '-from:lund timber': 'b', 'from:lnud~': 'a' },
    ...{
      'cc:mary': 'b',
      'bcc:holt': 'c',
      'to:holt': '',
      'recipients:(lund mary)': 'b',
      'recipients:holt': 'c',
    },
    ...{ 'from:"Reed, Tom"': 'b', 'from:"Annie <ann@mill.example>"': 'a', 'from:"ann at mill.example"': 'a' },
    ...{ 'participants:reed': 'ab', reed: 'ab', '"reed tom"': '', 'to:(tom w/1 reed)': 'a' },
    ...{
      'domain:yard.example': 'ab',
      'domain:@courtyard.example': 'c',
      'domain:yard': 'ab',
      'domain:tom': '',
    },
    ...{ 'attachment:"price list"': 'd', 'attachment:*.pdf': 'd', 'attachment:timber': '', terms: 'd' },
    ...{ 'attachment:"pdf terms"': '', 'attachment:(list w/3 terms)': '' },
    ...{ birch: 'bc', 'own:birch': 'b', 'own:walnut': '', 'own:sawyer': '', 'own:"dear tom"': 'a' },
    ...{ 'own:timber': 'a', 'own:(birch w/9 walnut)': '', 'own:(birch OR oak)': 'ab', 'own:someone': '' },
  });
});

test('a person is found through merges and names, and a domain is not', async () => {
  const { call, find, person } = await mailProject();
  expect(await find('from:lund')).toBe('a');
  const [ann, worm] = [await person('lund'), await person('woodworm')];
  await call('edit.mergePeople', { people: [ann.id, worm.id] });
  await call('edit.renamePerson', { person: (await person('lund')).id, name: 'The sawyer' });
  await expectAnswers(find, {
    ...{ 'from:lund': 'ac', 'from:ann@mill.example': 'ac', 'to:woodworm': 'b', 'from:sawyer': 'ac' },
    ...{ 'from:post.example': 'c', 'domain:post.example': 'c' },
  });
});

test('the fields and numbers of patents', async () => {
  const { add, keys } = workbench();
  await add(
    'patents.csv',
    `id,title,abstract,claims,applicant,inventor,cpc
US6328697B1,Probe,A small probe.,A lens of glass.,Acme Corp,Ida Stone,A61B1/04
EP1234567A1,Lens,A lens.,A probe.,Stone GmbH,Max Acme,A61B17/00`,
  );
  await expectAnswers(async (query) => (await keys({ query })).map((key) => key.slice(0, 2)).join(), {
    ...{ 'claims:lens': 'US', 'applicant:stone': 'EP', 'inventor:stone': 'US', 'class:a61b': 'EP,US' },
    ...{ 'class:A61B 17/00': 'EP', 'U.S. Pat. No. 6,328,697': 'US', 'US Patent 6328697': 'US' },
    ...{ 'class:A61B1': 'US', 'class:"A61B 17/00"': 'EP', 'class:A61B1*': 'EP,US', '6,328,697': 'US' },
    ...{ 'us 6328697': 'US', 'US 6,328,697 B1 or EP 1 234 567': 'EP,US', 'lens NOT US-6328697-B1': 'EP' },
  });
});

test('the best match comes first, and a match by a name alone last', async () => {
  const { add, keys } = workbench();
  await add(
    'documents.csv',
    'id,title,text,author\na,One,nothing,Jo Reed\nb,Two,a reed among many other words,Al Fox\nc,Reed,reed,Al Fox',
  );
  for (const query of ['reed', 're?d']) expect(await keys({ query }, 'relevance')).toEqual(['c', 'b', 'a']);
});

test('what a later record supplies is searched, and what is removed is not', async () => {
  const { add, keys, run } = workbench();
  await add('first.csv', 'id,title,text\na,,\nb,Kept,plum\nc,Gone,damson');
  await add('second.csv', 'id,title,text\na,Late title,late quince');
  expect(await keys({ query: 'title:late quince' })).toEqual(['a']);
  expect(await keys({ query: 'damsen~' })).toEqual(['c']);
  await run('remove', { filter: { query: 'damson' } });
  expect(await keys({ query: 'damsen~ OR NOT plum' })).toEqual(['a']);
});

test('highlights show what matched, and nothing that was ruled out or stood too far', async () => {
  const { add, call } = workbench();
  await add(
    'documents.csv',
    'id,title,text\na,Cap and pie,"Apples, apple\n pie, café and pear; 電力市場. Price  cap, then a price"',
  );
  const query = '"apple pie" cafe 電力 appl* (NOT pear OR title:pie) price w/1 cap';
  const view = await call('documents.get', { id: 1, query });
  const marked = (text, spans) => spans.map(({ start, end }) => text.slice(start, end)).join('|');
  expect(marked(view.text, view.matches.text)).toBe('Apples|apple\n pie|café|電力|Price|cap');
  expect(marked(view.snippet, view.snippetMatches)).toBe('Apples|apple pie|café|電力|Price|cap');
  expect(marked(view.title, view.titleMatches)).toBe('pie');
});

test('highlights mark people, attachments and own words', async () => {
  const { call } = await mailProject();
  const reply = await call('documents.get', { id: 2, query: 'to:lund own:(birch OR walnut) cc:reed' });
  expect(reply.participantMatches).toEqual([false, true, false]);
  expect(reply.matches.text).toEqual([{ start: 5, end: 10 }]);
  const { attachmentMatches } = await call('documents.get', { id: 4, query: 'attachment:terms' });
  expect(attachmentMatches).toMatchObject([{ nameMatches: [{ start: 0, end: 5 }], snippet: '' }]);
});
