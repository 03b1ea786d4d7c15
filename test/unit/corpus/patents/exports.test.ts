import { describe, expect, it } from 'vitest';
import { readNamed } from '../tables/reading.ts';

const reference = (country: string, number: string, kind: string, date = '19980800'): string =>
  `<document-id><country>${country}</country><doc-number>${number}</doc-number><kind>${kind}</kind><date>${date}</date></document-id>`;

const grant = (number: string): string => `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE us-patent-grant SYSTEM "us-patent-grant-v45-2014-04-03.dtd" [ ]>
<us-patent-grant><us-bibliographic-data-grant>
<publication-reference>${reference('US', number, 'B2', '20150106')}</publication-reference>
<classification-ipc><main-classification>F27B001/02</main-classification></classification-ipc>
<invention-title>Kiln for H<sub>2</sub>O &lsquo;drying&rsquo;</invention-title>
<us-citation><patcit>${reference('US', '2005/0058573', 'A1')}</patcit></us-citation>
<us-citation><patcit>${reference('WO', 'WO 99/12345', '')}</patcit></us-citation>
<applicant app-type="applicant-inventor"><last-name>Park</last-name><first-name>Ada</first-name></applicant>
<assignee><orgname>Clay &amp; Co</orgname></assignee>
</us-bibliographic-data-grant>
<abstract><p>Hot.</p><p>Dry.</p></abstract>
<claims><claim><claim-text>1. A kiln with:<claim-text>a lid.</claim-text></claim-text></claim></claims>
</us-patent-grant>
`;

const LENS_CSV = `\uFEFF"#",Jurisdiction,Display Key,Lens ID,Publication Date,Title,Abstract,Applicants,Inventors,Cites Patent Count,Simple Family Members,CPC Classifications
1,US,US 8000001 B2,002-2,2015-01-06,Kiln,Hot.,"CLAY, INC",PARK ADA;;WEN LI,9,002-2;;001-1,F27B1/02;;F27B1/02;;C04B33/32
`;

const GOOGLE_CSV = `search URL:,https://example.org/?q=kiln
id,title,assignee,inventor/author,priority date,publication date
US-8000001-B2,Kiln ,"Clay, Inc.","Ada Park, 文力",2011-01-01,2015-01-06
`;

describe('USPTO XML', () => {
  it('keeps the parts of a grant', async () => {
    expect((await readNamed(grant('08000001'))).documents).toMatchObject([
      {
        id: 'US8000001B2',
        title: 'Kiln for H2O ‘drying’',
        text: 'Hot. Dry.',
        date: Date.UTC(2015, 0, 6),
        cites: ['US20050058573A1', 'WO1999012345'],
        patent: { claims: '1. A kiln with: a lid.', classes: ['F27B1/02'] },
        parties: [
          { role: 'inventor', name: 'Ada Park' },
          { role: 'applicant', name: 'Clay & Co' },
        ],
      },
    ]);
  });

  it('reads on past a broken document and a sequence listing in a weekly file', async () => {
    const listing = '<?xml version="1.0"?>\n<sequence-cwu></sequence-cwu>\n';
    const { documents, failed } = await readNamed(
      grant('D0700001') + grant('2').slice(0, 400) + listing + grant('RE044001'),
    );
    expect(documents.map(({ id }) => id)).toEqual(['USD700001B2', 'USRE44001B2']);
    expect(failed).toEqual([expect.stringMatching(/^document 2: /)]);
  });

  it('refuses older formats by name', async () => {
    await expect(readNamed('PATN\nWKU  030000011\n')).rejects.toThrow('Green Book');
    await expect(readNamed('<!DOCTYPE PATDOC SYSTEM "a.dtd">\n<PATDOC>')).rejects.toThrow('SGML');
  });
});

describe('search exports', () => {
  it('reads Lens CSV, and says that it has no citations', async () => {
    const { documents, notices } = await readNamed(LENS_CSV);
    expect(documents).toMatchObject([
      {
        id: 'US 8000001 B2',
        text: 'Hot.',
        cites: [],
        patent: { classes: ['F27B1/02', 'C04B33/32'], family: '001-1' },
      },
    ]);
    expect(documents[0].parties.map(({ name }) => name)).toEqual(['PARK ADA', 'WEN LI', 'CLAY, INC']);
    expect(notices).toEqual([
      expect.stringContaining('no citations'),
      expect.stringMatching(/^This export gives no priority date/),
    ]);
  });

  it('reads Google Patents CSV below its search line', async () => {
    const { documents } = await readNamed(GOOGLE_CSV);
    expect(documents).toMatchObject([
      { kind: 'patent', id: 'US-8000001-B2', title: 'Kiln', date: Date.UTC(2015, 0, 6) },
    ]);
    expect(documents[0].parties.map(({ name }) => name)).toEqual(['Ada Park', '文力', 'Clay, Inc.']);
  });

  it('knows one patent in three exports', async () => {
    for (const content of [grant('08000001'), LENS_CSV, GOOGLE_CSV]) {
      expect((await readNamed(content)).documents[0].fingerprints).toContain('patent:US8000001');
    }
  });

  it('reads Lens JSON by the line, whole, and in an answer', async () => {
    const record = {
      lens_id: '002-2',
      jurisdiction: 'EP',
      doc_number: '1000001',
      kind: 'A1',
      date_published: '2015-01-06',
      biblio: {
        invention_title: [
          { text: 'Ofen', lang: 'de' },
          { text: 'Kiln', lang: 'en' },
        ],
        references_cited: {
          citations: [
            { nplcit: { text: 'A book' } },
            { patcit: { document_id: { jurisdiction: 'US', doc_number: '2005058573', kind: 'A1' } } },
          ],
        },
      },
      families: { simple_family: { members: [{ lens_id: '002-2' }, { lens_id: '001-1' }] } },
      claims: [{ lang: 'en', claims: [{ claim_text: ['1. A kiln', 'with a lid.'] }] }],
    };
    const expected = [
      {
        id: 'EP1000001A1',
        title: 'Kiln',
        cites: ['US20050058573A1'],
        patent: { claims: '1. A kiln with a lid.', family: '001-1' },
      },
    ];
    expect(await readNamed(`{["lens_id"}\n${JSON.stringify(record)}\n`)).toMatchObject({
      documents: expected,
      failed: [expect.stringMatching(/^line 1/)],
    });
    expect((await readNamed(JSON.stringify(record, null, 2))).documents).toMatchObject(expected);
    expect(
      (await readNamed(`${JSON.stringify({ data: [record] }, null, 2)}\n\u200B`)).documents,
    ).toMatchObject(expected);
  });
});
