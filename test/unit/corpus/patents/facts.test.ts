import { expect, it } from 'vitest';
import { readFiles, readNamed } from '../tables/reading.ts';

const day = Date.parse;
const factsOf = async (content: string, options = {}) =>
  (await readNamed(content, options)).documents.map(({ patent }) => patent);

it('reads the facts of Lens CSV, and says which it lacks', async () => {
  const { documents, notices } = await readNamed(
    'Jurisdiction,Kind,Publication Number,Lens ID,Application Number,Application Date,Priority Numbers,Earliest Priority Date,Title,Cites Patent Count,Cited by Patent Count,Simple Family Size\n' +
      'WO,A1,WO 1995/000001 A1,001-1,US 9500001 W,1995-04-07,US 20000194 A 19940411;;AU 2000 030001 A 19940501,1994-04-11,Kiln,7,0,4\n',
  );
  expect(documents[0].patent).toMatchObject({
    ...{ priorityDate: day('1994-04-11'), filingDate: day('1995-04-07'), jurisdiction: 'WO', kind: 'A1' },
    ...{ familySize: 4, citesCount: 7, citedByCount: 0, applicationNumber: 'US9500001' },
    priorityNumbers: ['US20000194', 'AU2000030001'],
  });
  expect(notices).toContain('This export gives no legal status.');
});

it('takes a count that a whole Lens record leaves out for zero, and no other', async () => {
  const record = (biblio: object): string =>
    JSON.stringify({
      ...{ lens_id: '001-1', jurisdiction: 'EP', doc_number: '1000001', kind: 'A1', biblio },
      ...{ legal_status: { patent_status: 'ACTIVE' }, description: { text: 'A lid.', lang: 'en' } },
    });
  const priority_claims = { claims: [{ jurisdiction: 'GB', doc_number: '201200001', date: '2012-02-17' }] };
  expect(await factsOf(record({ cited_by: {}, priority_claims }))).toMatchObject([
    {
      citedByCount: 0,
      citesCount: 0,
      status: 'active',
      description: 'A lid.',
      priorityDate: day('2012-02-17'),
      priorityNumbers: ['GB201200001'],
    },
  ]);
  expect(await factsOf(record({}))).toMatchObject([{ citedByCount: undefined, citesCount: undefined }]);
});

it('dates a USPTO grant by the earliest application that it claims', async () => {
  const id = (number: string, date: string): string =>
    `<document-id><country>US</country><doc-number>${number}</doc-number><date>${date}</date></document-id>`;
  const { documents } = await readNamed(`<?xml version="1.0"?><us-patent-grant><us-bibliographic-data-grant>
    <publication-reference>${id('08000001', '20150106')}</publication-reference>
    <application-reference>${id('13000001', '20120301')}</application-reference>
    <priority-claims><priority-claim><country>JP</country><doc-number>2011-000001</doc-number><date>20110704</date></priority-claim></priority-claims>
    <us-related-documents><us-provisional-application>${id('61000001', '20110302')}</us-provisional-application>
    <related-publication>${id('20100000001', '20100101')}</related-publication></us-related-documents></us-bibliographic-data-grant>
    <description><heading>Field</heading><p>As in <patcit>${id('5000001', '19900101')}</patcit></p></description></us-patent-grant>`);
  expect(documents[0].cites).toEqual([]);
  expect(documents[0].patent).toMatchObject({
    ...{ priorityDate: day('2011-03-02'), filingDate: day('2012-03-01'), citesCount: 0 },
    priorityNumbers: ['JP2011000001', 'US61000001'],
    description: expect.stringMatching(/^Field\nAs in/),
  });
});

it("finds Espacenet's dates after its numbers", async () => {
  expect(
    await factsOf(
      'Title,Publication number,International classification,Application number,Priority number(s),Patents cited by the applicant\n' +
        'Kiln,US2012000001 (A1); US8000001 (B2),F27B1/02,US201113000001 20110630,JP20100000002 20100901; JP20100000001 20100701,EP2000002 (A1)\n',
    ),
  ).toMatchObject([
    {
      ...{
        priorityDate: day('2010-07-01'),
        filingDate: day('2011-06-30'),
        jurisdiction: 'US',
        kind: 'A1',
        citesCount: 1,
      },
      priorityNumbers: ['JP20100000002', 'JP20100000001'],
    },
  ]);
});

it("joins PatentsView's applications, priorities and descriptions", async () => {
  const { documents } = await readFiles({
    grants: 'patent_id\tpatent_title\twipo_kind\n9000001\tKiln\tB2\n',
    applications: 'application_id\tpatent_id\tfiling_date\tseries_code\n14000001\t9000001\t2013-05-06\t14\n',
    priorities:
      'patent_id\tforeign_application_id\tfiling_date\tforeign_country_filed\n9000001\t2012-2\t2012-09-01\tJP\n9000001\t2012-1\t2012-06-01\tJP\n',
    descriptions: 'patent_id\tdescription_text\n9000001\tThe kiln has a lid.\n',
  });
  expect(documents.map(({ patent }) => patent)).toMatchObject([
    {
      ...{ priorityDate: day('2012-06-01'), filingDate: day('2013-05-06'), jurisdiction: 'US', kind: 'B2' },
      ...{
        applicationNumber: 'US14000001',
        priorityNumbers: ['JP20122', 'JP20121'],
        description: 'The kiln has a lid.',
      },
    },
  ]);
});

it('lets the columns of dates tell day from month together, and asks where they cannot', async () => {
  const table = (filed: string): string =>
    `publication number,title,priority date,filing date\nEP1000001A1,Kiln,"03/04/2010; 01/05/2010",${filed}\n`;
  expect(await factsOf(table('25/03/2011'))).toMatchObject([{ priorityDate: day('2010-04-03') }]);
  expect(await factsOf(table('03/25/2011'))).toMatchObject([{ priorityDate: day('2010-01-05') }]);
  await expect(factsOf(table('02/03/2011'))).rejects.toThrow(/"priority date".*more than one way/);
  expect(await factsOf(table('02/03/2011'), { dateOrder: 'dmy' })).toMatchObject([
    { filingDate: day('2011-03-02') },
  ]);
  expect((await readNamed(table('soon'), { dateOrder: 'dmy' })).notices[0]).toMatch(
    /filing dates that cannot be read/,
  );
});
