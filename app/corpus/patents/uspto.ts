/** The USPTO's full-text XML of grants and applications, version 4 (2005 and later). */
import { messageOf, SkeinError } from '../../protocol/errors.ts';
import type { ImportRequest } from '../../protocol/importing.ts';
import { MAX_TABLE_LINE_CHARACTERS } from '../../protocol/limits.ts';
import type { PatentFacts } from '../../protocol/patent-facts.ts';
import { earliest, filingNumber, plainDay } from '../../query/patent-facts.ts';
import { publicationId } from '../../query/publications.ts';
import type { DocumentRecord, Entry, Origin } from '../../protocol/records.ts';
import type { Reader, Source } from '../sources/source.ts';
import { parseDate } from '../tables/dates.ts';
import { headText, textBlocks } from '../tables/text.ts';
import { classSymbols } from './classes.ts';
import { PatentFilter } from './filter.ts';
import { patentRecord, withGapNotices } from './record.ts';
import { descendants, detach, parseTree, textAt, textOf, type Element } from './xml-tree.ts';

const PATENT = /<us-patent-(?:grant|application)[\s>]/;
const SEQUENCE_LISTING = /<sequence-cwu[\s>]/;

const OLDER_FORMATS = new Map([
  ['USPTO grant SGML (2001 to 2004)', /<(?:!DOCTYPE )?PATDOC\b/],
  ['USPTO application XML 1.x (2001 to 2004)', /<(?:!DOCTYPE )?patent-application-publication\b/],
  ['USPTO Green Book text (1976 to 2001)', /^PATN *\nWKU /m],
]);

/** These hold the classes of other patents, or no text. */
const SKIPPED = new Set([
  'drawings',
  'us-field-of-classification-search',
  'field-of-search',
  'combination-set',
]);

function numberOf(reference: Element | undefined): string {
  const number = textAt(reference, 'doc-number');
  return number && publicationId(textAt(reference, 'country') || 'US', number, textAt(reference, 'kind'));
}

function nameOf(party: Element): string {
  return textAt(party, 'orgname') || `${textAt(party, 'first-name')} ${textAt(party, 'last-name')}`.trim();
}

function classesOf(root: Element): string[] {
  const inParts = ['classifications-cpc', 'classifications-ipcr']
    .flatMap((name) =>
      descendants(descendants(root, name).at(0), 'classification-cpc', 'classification-ipcr'),
    )
    .map((item) => {
      const group = ['section', 'class', 'subclass', 'main-group'].map((part) => textAt(item, part)).join('');
      return `${group}/${textAt(item, 'subgroup')}`;
    });
  const whole = descendants(
    descendants(root, 'classification-ipc').at(0),
    'main-classification',
    'further-classification',
  );
  return [...inParts, ...whole.map(textOf)].flatMap(classSymbols);
}

/** The applications that it claims the date of: foreign, provisional, international and its own parents. */
function earlierFilings(root: Element, related: Element[]): Element[] {
  const inRelated = (...names: string[]): Element[] => related.flatMap((part) => descendants(part, ...names));
  const parents = inRelated('continuation', 'continuation-in-part', 'division', 'reissue').flatMap(
    (relation) => descendants(relation, 'parent-doc'),
  );
  const others = [
    ...inRelated('us-provisional-application'),
    ...parents,
    ...descendants(root, 'pct-or-regional-filing-data'),
  ];
  return [
    ...descendants(root, 'priority-claim'),
    ...others.flatMap((filing) => descendants(filing, 'document-id').slice(0, 1)),
  ];
}

function factsOf(root: Element, related: Element[], cites: string[]): PatentFacts {
  const application = descendants(root, 'application-reference').at(0);
  const earlier = earlierFilings(root, related);
  const dayOf = (filing?: Element): number | undefined => plainDay(textAt(filing, 'date'));
  const filingOf = (filing?: Element): string =>
    filingNumber((textAt(filing, 'country') || 'US') + textAt(filing, 'doc-number'));
  return {
    priorityDate: earliest([application, ...earlier].map(dayOf)),
    filingDate: dayOf(application),
    // An application is published without its citations.
    citesCount: root.name === 'us-patent-grant' ? new Set(cites).size : undefined,
    priorityNumbers: [...new Set((earlier.length > 0 ? earlier : [application]).map(filingOf))].filter(
      Boolean,
    ),
    applicationNumber: filingOf(application) || undefined,
  };
}

function usptoPatent(root: Element): DocumentRecord {
  // Both name other patents and their inventors.
  const [description, related] = [detach(root, 'description'), detach(root, 'us-related-documents')];
  const paragraphs = description.flatMap((part) => descendants(part, 'heading', 'p'));
  const cites = descendants(root, 'patcit').map(numberOf).filter(Boolean);
  const [publication] = descendants(root, 'publication-reference');
  const [application] = descendants(root, 'application-reference');
  // Until 2012 the inventors were the applicants, and a company was only an assignee.
  const applicants = descendants(root, 'applicant', 'us-applicant');
  const isInventor = (party: Element): boolean => party.attributes['app-type'] === 'applicant-inventor';
  const companies = applicants.filter((party) => textAt(party, 'orgname'));
  return patentRecord({
    id: numberOf(publication),
    title: textAt(root, 'invention-title'),
    abstract: textAt(root, 'abstract'),
    claims: descendants(root, 'claim').map(textOf).join('\n'),
    date: parseDate(textAt(publication, 'date')),
    classes: classesOf(root),
    inventors: [...descendants(root, 'inventor'), ...applicants.filter(isInventor)].map(nameOf),
    applicants: [...descendants(root, 'assignee'), ...companies].map(nameOf),
    cites,
    description: paragraphs.map(textOf).filter(Boolean).join('\n'),
    facts: factsOf(root, related, cites),
    fields: {
      'Application Number': textAt(application, 'doc-number'),
      'Application Date': textAt(application, 'date').replace(/^(\d{4})(\d\d)/, '$1-$2-'),
    },
  });
}

/** A weekly file is many XML documents in a row. */
async function* xmlDocuments(source: Source): AsyncGenerator<string> {
  let xml = '';
  for await (const block of textBlocks(source)) {
    for (const piece of block.split(/(?=<\?xml\s)/)) {
      if (/^<\?xml\s/.test(piece)) {
        if (xml.trim()) yield xml;
        xml = '';
      }
      if (xml.length <= MAX_TABLE_LINE_CHARACTERS) xml += piece;
    }
  }
  if (xml.trim()) yield xml;
}

function entryOf(xml: string, origin: Origin, filter: PatentFilter): Entry {
  if (xml.length > MAX_TABLE_LINE_CHARACTERS) {
    const reason = `The XML is longer than the limit of ${MAX_TABLE_LINE_CHARACTERS} characters.`;
    return { type: 'failed', origin, reason };
  }
  try {
    const patent = usptoPatent(parseTree(xml, SKIPPED));
    return patent.id
      ? filter.entryFor(origin, patent)
      : { type: 'failed', origin, reason: 'The document has no publication number.' };
  } catch (error) {
    return { type: 'failed', origin, reason: `The XML is broken or cut short, at ${messageOf(error)}` };
  }
}

async function* readUspto(source: Source, request: ImportRequest): AsyncGenerator<Entry> {
  const filter = new PatentFilter(request);
  let [documents, listings] = [0, 0];
  for await (const xml of xmlDocuments(source)) {
    const origin = { source: source.path, position: `document ${++documents}` };
    if (SEQUENCE_LISTING.test(xml) && !PATENT.test(xml)) listings++;
    else yield entryOf(xml, origin, filter);
  }
  if (listings > 0) {
    yield {
      type: 'notice',
      source: source.path,
      message: `Sequence listings are annexes to patents, and were passed over: ${listings}.`,
    };
  }
}

function olderFormat(head: string): string | undefined {
  const isOffice = /^\s*(?:<|PATN|HHHHH)/.test(head);
  return isOffice ? [...OLDER_FORMATS].find(([, mark]) => mark.test(head))?.[0] : undefined;
}

export function createUsptoReader(request: ImportRequest): Reader {
  return {
    recognise(source) {
      const head = headText(source);
      return /^\s*</.test(head) && PATENT.test(head) ? 'USPTO XML' : olderFormat(head);
    },
    async *read(source) {
      const older = olderFormat(headText(source));
      if (older) {
        throw new SkeinError(
          'input',
          `Skein does not read ${older}; PatentsView's tables hold the same patents.`,
        );
      }
      yield* withGapNotices(readUspto(source, request), source, request);
    },
  };
}
