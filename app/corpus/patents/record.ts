import type { ImportRequest } from '../../protocol/importing.ts';
import { factsIn } from '../../query/patent-facts.ts';
import { publicationFingerprint } from '../../query/publications.ts';
import type { DocumentRecord, Entry, PatentDetails } from '../../protocol/records.ts';
import type { Source } from '../sources/source.ts';
import { parseDate } from '../tables/dates.ts';
import { partiesNamed } from '../tables/document-row.ts';

interface Patent extends PatentDetails {
  id: string;
  title: string;
  abstract: string;
  date: number | null;
  inventors: string[];
  applicants: string[];
  cites: string[];
  fields: Record<string, string>;
}

export function patentRecord(patent: Patent): DocumentRecord {
  const { id, title, date, claims, family } = patent;
  return {
    kind: 'patent',
    id,
    fingerprints: [`id:${id}`, publicationFingerprint(id)],
    title,
    text: patent.abstract,
    date,
    parties: [...partiesNamed('inventor', patent.inventors), ...partiesNamed('applicant', patent.applicants)],
    cites: [...new Set(patent.cites)],
    patent: {
      ...factsIn(id, patent.fields, parseDate),
      claims,
      classes: [...new Set(patent.classes)].filter(Boolean),
      family,
    },
    fields: Object.fromEntries(Object.entries(patent.fields).filter(([, value]) => value)),
  };
}

/** Passes the entries on, and then says so if none of their patents cites anything. */
export async function* withCitationNotice(
  entries: AsyncIterable<Entry>,
  source: Source,
  request: ImportRequest,
): AsyncGenerator<Entry> {
  let [patents, citations] = [0, 0];
  for await (const entry of entries) {
    if (entry.type === 'document') {
      patents++;
      citations += entry.document.cites.length;
    }
    yield entry;
  }
  if (patents === 0 || citations > 0 || request.links.length > 0) return;
  const message =
    'This export has no citations, so its patents are linked through shared inventors, applicants and classes.';
  yield { type: 'notice', source: source.path, message };
}
