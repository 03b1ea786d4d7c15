import { SkeinError } from '../../protocol/errors.ts';
import type { ImportRequest } from '../../protocol/importing.ts';
import type { Source } from '../sources/source.ts';
import {
  cellAt,
  columnKey,
  listColumns,
  mapColumns,
  type Mapping,
  requireNamedColumns,
  vocabulary,
} from '../tables/columns.ts';
import { delimitedTable } from '../tables/open.ts';
import { isExpectedTable } from '../tables/paths.ts';
import type { Table } from '../tables/table.ts';
import { datTable } from './dat.ts';

const CONTROL_NUMBERS = `begbates batesbeg beginbates batesbegin beginningbates batesstart startbates begdoc
  begindoc begdocno begno begnum prodbeg begprod prodbegbates prodbegdoc productionbegbates controlnumber
  controlno controlnum begcontrol controlid batesnumber batesno bates`;

const COLUMNS = vocabulary({
  id: `${CONTROL_NUMBERS} docid documentid docno id`,
  firstOfFamily: `begattach attachbeg beginattach attachbegin begattachment beginattachment begatt begbatesattach
    batesbegattach prodbegattach begfamily beginfamily familybeg attachrange familyrange familyid
    groupidentifier groupid`,
  lastOfFamily:
    'endattach attachend endattachment endatt endbatesattach batesendattach prodendattach endfamily',
  parent: 'parentbates parentid parentdocid parentcontrolnumber parentbegbates parentdocumentid parent',
  custodian: 'custodian custodians custodianname primarycustodian',
  allCustodians: 'allcustodians allcustodian custodianall duplicatecustodians dupcustodians othercustodians',
  folder: 'folder emailfolder mailfolder folderpath',
  from: 'from emailfrom sender',
  to: 'to emailto recipients recipient',
  cc: 'cc emailcc copyee',
  bcc: 'bcc emailbcc',
  author: 'author docauthor',
  title: 'subject emailsubject subjectline',
  documentTitle: 'title doctitle documenttitle',
  date: 'datesent sentdate emaildatesent emailsentdate datetimesent sentdatetime sent senton date',
  time: 'timesent senttime emailtimesent emailsenttime time',
  documentDate: `docdate documentdate datereceived receiveddate datercvd datelastmodified datelastmod
    datemodified lastmodifieddate datecreated createddate`,
  zone: 'timezone timezoneprocessed processingtimezone timezonefield tz',
  messageId: 'messageid internetmessageid emailmessageid msgid',
  inReplyTo: 'inreplyto inreplytoid',
  fileName: 'filename originalfilename nativefilename docname',
  textPath: 'textpath textlink textfile textfilepath extractedtextpath fulltextpath ocrpath txtpath',
  nativePath: 'nativepath nativelink nativefile nativefilepath nativefilelink doclink',
  text: 'extractedtext fulltext text ocrtext doctext body',
  tags: 'tags',
  type: 'doctype recordtype',
  duplicateOf: 'skeinduplicateof',
  exact: 'skeinexact',
});

export type LoadFileRole = keyof typeof COLUMNS;
export const LOAD_FILE_ROLES = Object.keys(COLUMNS) as LoadFileRole[];

export interface LoadFile {
  table: Table;
  mapping: Mapping<LoadFileRole>;
}

function mappingOf({ columns, sample }: Table, request: ImportRequest): LoadFile['mapping'] {
  const mapping = mapColumns(columns, COLUMNS, request);
  const holds = (column: number | undefined, path: RegExp): boolean => {
    const cells = sample.map((row) => cellAt(row.cells, column)).filter(Boolean);
    return cells.length > 0 && cells.every((cell) => path.test(cell));
  };
  if (mapping.textPath === undefined && holds(mapping.text, /^[^\n]*[\\/][^\n]*\.txt$|^\S+\.txt$/i)) {
    mapping.textPath = mapping.text;
    delete mapping.text;
  }
  // Under these names stands either the native, or where the file lay when it was collected.
  const vague = columns.findIndex((name) => /^(?:filepath|native|link|path)$/.test(columnKey(name)));
  if (mapping.nativePath === undefined && !request.nativePathColumn && holds(vague, /natives?[\\/]/i))
    mapping.nativePath = vague;
  return mapping;
}

/** Any DAT, or another delimited table with the columns of one. */
export function openLoadFile(source: Source, request: ImportRequest): LoadFile | undefined {
  const dat = datTable(source, request);
  if (dat) return { table: dat, mapping: mappingOf(dat, request) };
  const mayBeOne = isExpectedTable(source, request) || /\.dat$/i.test(source.path);
  const table = mayBeOne ? delimitedTable(source, request) : undefined;
  if (!table?.headed) return undefined;
  const mapping = mappingOf(table, request);
  const hasFiles = (mapping.textPath ?? mapping.nativePath) !== undefined;
  const isNumbered = CONTROL_NUMBERS.split(/\s+/).includes(columnKey(cellAt(table.columns, mapping.id)));
  const isOne = isNumbered
    ? hasFiles || (mapping.firstOfFamily ?? mapping.custodian) !== undefined
    : hasFiles && (mapping.id ?? request.textPathColumn ?? request.nativePathColumn) !== undefined;
  return isOne ? { table: { ...table, format: `${table.format} load file` }, mapping } : undefined;
}

/** Refuses a load file that cannot be read as it is mapped. */
export function checkColumns({ table, mapping }: LoadFile, request: ImportRequest): void {
  if (table.encodingFault) throw table.encodingFault;
  requireNamedColumns(table.columns, LOAD_FILE_ROLES, request);
  if (mapping.id !== undefined) return;
  throw new SkeinError(
    'input',
    `No column is known to hold the control numbers; choose one of ${listColumns(table.columns)} as the id column.`,
    { settings: [{ name: 'idColumn' }] },
  );
}
