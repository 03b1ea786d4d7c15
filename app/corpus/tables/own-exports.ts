// The tables that Skein writes are about documents, and must not become more of them.

import type { ImportRequest } from '../../protocol/importing.ts';
import { givenKind, isNamed } from './paths.ts';
import type { Table } from './table.ts';
import type { SkipReason } from '../sources/own-files.ts';

/** By the columns that each has begun with in every release. Exported links are like anyone's, and harmless. */
const FIRST_COLUMNS: Record<string, string> = {
  documents: 'id,source,date,from,title,text,label,cluster,cluster_name',
  clusters: 'id,name,size,keywords,stability',
  topics: 'id,parent,name,keywords,size',
  people: 'address,name,messages,memberships,clusters',
  owners: 'applicant,name,parent,patents',
  correspondents: 'from,from_name,to,to_name,messages',
  ties: 'from,to,messages,first,last',
  domains: 'domain,people,sent,received,inside',
  'custodians by month': 'custodian,month,messages',
  predictions: 'id,predicted,confidence,label,title',
  attachments: 'document,name,type,bytes,sha256,outcome,reason,characters',
  'ledger lines': 'source,position,outcome,reason,id',
  'source files': 'path,format,bytes,sha256,found,kept',
  'label conflicts': 'id,source,position,label,other,outcome',
  'withheld documents': 'entry,date,from,to,cc,bcc,subject,basis',
  findings: 'finding,date,local_date,time_zone,note,passage',
  'landscape numbers': 'chart,counted_in',
  terms: 'row,word',
  hits: 'query,documents,unique,withThreads,line',
  'facts about a search': 'about_the_search,value',
  suggestions: 'query,rank,id,score,title,date,why',
  'claim chart matches': 'element,id,score,place,decision,passage',
  'continued texts': 'row,column,part,continuation',
};

function exportedContent({ columns }: Table): string | undefined {
  const heading = `${columns.join()},`;
  if (heading.includes(',evaluated_at,changed_since,') || heading.startsWith('false_positive_rate,'))
    return 'scores';
  if (heading === 'path,bytes,sha256,') return 'hashes';
  const content = Object.keys(FIRST_COLUMNS).find((name) => heading.startsWith(`${FIRST_COLUMNS[name]},`));
  // Two such plain names could start a table of the analyst's own.
  return content === 'terms' && !/^row,word,(?:import_warning,)?$/.test(heading) ? undefined : content;
}

/** Why a table that Skein exported is not read. Undefined for any other, and for one that is asked for. */
export function reasonToPassOver(table: Table, request: ImportRequest): SkipReason | undefined {
  const content = exportedContent(table);
  if (content === undefined || givenKind(table.source, request)) return undefined;
  const isAskedFor = content === 'documents' || (request.textColumn ?? request.sheet) !== undefined;
  if (isAskedFor && isNamed(table.source, request)) return undefined;
  const readIfNamed = content === 'documents';
  const advice = readIfNamed ? '; to import it, name the file itself' : '';
  return { reason: `It is a table of ${content} that Skein exported${advice}.`, readIfNamed };
}

/** Why a whole file is not read: it has an exported table, and nothing else but the links or the chart that go with it. */
export function reasonToSkip(tables: Table[], request: ImportRequest): SkipReason | undefined {
  const reasons = tables
    .filter(({ sheet }) => sheet !== 'links' && sheet !== 'chart')
    .map((table) => reasonToPassOver(table, request));
  if (reasons.includes(undefined)) return undefined;
  return reasons.find((reason) => reason?.readIfNamed) ?? reasons.at(0);
}
