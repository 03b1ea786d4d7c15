import type {
  DocumentRow,
  DocumentView,
  Participant,
  RemovedSpan,
  TextMatches,
} from '../../protocol/documents.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { MailDetails, Origin, Party } from '../../protocol/records.ts';
import { IS_TAG_MODEL, resolveAnalysis } from '../analyses/resolve.ts';
import { listAttachments } from '../attachments/views.ts';
import { readDescription } from '../patents/details.ts';
import { readPatentRow } from '../patents/fact-sql.ts';
import type { Project } from '../project.ts';
import type { Searchable } from '../search/lookups.ts';
import { readNote } from '../tags/notes.ts';
import { readTags } from '../tags/tags.ts';
import { snippetOf } from './snippet.ts';
import { HAS_TIME, LOCAL_DATE } from '../time-zone/time-zone.ts';
import { readFamilyOfPatents } from '../families/families.ts';

/** The JSON in `bodies.details`. */
export interface DocumentDetails {
  mail?: MailDetails;
  classes?: string[];
  family?: string;
  fields: Record<string, string>;
}

/** Whose cluster and prediction to give, and what to highlight. */
export interface RowOptions extends Pick<Filter, 'run' | 'model'> {
  highlight?: (document: Searchable) => TextMatches;
}

const NO_MATCHES: TextMatches = { title: [], text: [], claims: [] };

type StoredRow = Omit<
  DocumentRow,
  | 'titleMatches'
  | 'attachmentMatches'
  | 'snippet'
  | 'snippetMatches'
  | 'recipients'
  | 'tags'
  | 'hasNote'
  | 'isNew'
  | 'family'
  | 'patent'
> & {
  text: string;
  claims: string;
  spans: string | null;
  isNew: number;
};

const ROW = `
  SELECT d.id, d.key, d.kind, d.title, d.date, ${LOCAL_DATE} AS localDate, b.text, b.claims, cleaning.spans, l.label,
    EXISTS (SELECT 1 FROM placements WHERE run = @run AND document = d.id) AS isNew,
    a.cluster, p.predicted AS prediction, iif(${IS_TAG_MODEL}, NULL, p.confidence) AS confidence,
    ifnull((
      SELECT people.name FROM participants JOIN identities USING (party) JOIN people ON people.id = person
      WHERE document = d.id AND role IN ('from', 'applicant', 'author', 'inventor')
      ORDER BY role = 'inventor', position LIMIT 1
    ), '') AS byline
  FROM documents d
  JOIN bodies b ON b.document = d.id
  JOIN document_labels l ON l.document = d.id
  LEFT JOIN cleaning ON cleaning.document = d.id
  LEFT JOIN assignments a ON a.run = @run AND a.document = d.id
  LEFT JOIN shown_predictions p ON p.model = @model AND p.document = d.id
  WHERE d.id = @id`;

function rowReader(project: Project, rowOptions: RowOptions): (id: number) => StoredRow | undefined {
  const { run = null, model = null } = resolveAnalysis(project, rowOptions);
  return (id) => project.row<StoredRow>(ROW, { id, run, model });
}

export function removedFrom({ spans }: Pick<StoredRow, 'spans'>): RemovedSpan[] {
  return JSON.parse(spans ?? '[]') as RemovedSpan[];
}

function readRecipients(project: Project, id: number): DocumentRow['recipients'] {
  // With min(), SQLite takes the bare name from the row that has the least position.
  const { first, count = 0 } =
    project.row<{ first: string; count: number }>(
      `SELECT people.name AS first, min(position), count(DISTINCT person) AS count
       FROM participants JOIN identities USING (party) JOIN people ON people.id = person
       WHERE document = ? AND role IN ('to', 'cc', 'bcc')`,
      id,
    ) ?? {};
  return first && count > 0 ? { first, count } : null;
}

function matchesIn(stored: StoredRow, { highlight }: RowOptions): TextMatches {
  return highlight?.({ ...stored, removed: removedFrom(stored) }) ?? NO_MATCHES;
}

function openingOf(text: string, removed: RemovedSpan[]): string {
  const kept = [0, ...removed.map(({ end }) => end)].map((start, at) =>
    text.slice(start, removed.at(at)?.start),
  );
  return kept.join(' ').trim() || text.trim();
}

function toRow(project: Project, stored: StoredRow, matches: TextMatches): DocumentRow {
  const { text, claims, spans, ...row } = stored;
  const part = (['text', 'claims'] as const).find((name) => matches[name].length > 0);
  return {
    ...row,
    recipients: readRecipients(project, row.id),
    family: row.kind === 'patent' ? (readFamilyOfPatents(project).get(row.id) ?? null) : null,
    tags: readTags(project, row.id),
    isNew: row.isNew === 1,
    hasNote: readNote(project, row.id) !== '',
    patent: row.kind === 'patent' ? readPatentRow(project, row.id) : null,
    titleMatches: matches.title,
    attachmentMatches: [],
    ...(part ? snippetOf(stored[part], matches[part]) : snippetOf(openingOf(text, removedFrom(stored)), [])),
  };
}

/** Leaves out ids that the project does not have. */
export function readRows(
  project: Project,
  ids: Iterable<number>,
  rowOptions: RowOptions = {},
): DocumentRow[] {
  const read = rowReader(project, rowOptions);
  return [...ids].flatMap((id) => {
    const stored = read(id);
    return stored ? toRow(project, stored, matchesIn(stored, rowOptions)) : [];
  });
}

/** A document's own content and results, without what is worked out for showing it. */
export type StoredDocument = StoredRow &
  DocumentDetails &
  Pick<DocumentView, 'html'> & { groupId: number | null };

export function documentReader(project: Project, rowOptions: RowOptions): (id: number) => StoredDocument {
  const read = rowReader(project, rowOptions);
  return (id) => {
    const stored = read(id);
    if (!stored) throw new SkeinError('input', 'That document is no longer in the project.');
    const [{ details, ...rest }] = project.rows<
      Pick<StoredDocument, 'html' | 'groupId'> & { details: string }
    >(
      'SELECT html, details, group_id AS groupId FROM bodies LEFT JOIN grouping USING (document) WHERE document = ?',
      id,
    );
    return { ...stored, ...rest, ...(JSON.parse(details) as DocumentDetails) };
  };
}

export function readDocument(
  project: Project,
  id: number,
  rowOptions: RowOptions = {},
): Omit<DocumentView, 'participantMatches'> {
  const {
    mail,
    classes = [],
    family,
    fields,
    html,
    groupId,
    ...stored
  } = documentReader(project, rowOptions)(id);
  const matches = matchesIn(stored, rowOptions);
  const points = project.value<string>('SELECT points FROM series WHERE document = ?', id);
  return {
    ...toRow(project, stored, matches),
    text: stored.text,
    html,
    claims: stored.claims,
    description: readDescription(project, id),
    matches,
    removed: removedFrom(stored),
    participants: readParticipants(project, id),
    hasTime: hasTime(project, id),
    zoneOffset: mail?.zoneOffset ?? null,
    attachments: mail?.attachments ?? [],
    files: listAttachments(project, id),
    marks: mail?.marks ?? [],
    classes,
    fields,
    origins: readOrigins(project, id),
    group: groupId === null ? null : { id: groupId, documents: readGroup(project, groupId) },
    cites: project.column('SELECT target FROM citations WHERE source = ?', id),
    citedBy: project.column('SELECT source FROM citations WHERE target = ?', id),
    attachedTo:
      (mail?.attachedTo === undefined ? undefined : documentWithKey(project, mail.attachedTo)) ?? null,
    series: JSON.parse(points ?? 'null') as DocumentView['series'],
  };
}

/** Far quicker than a whole row. The document must exist. */
export function readHeading(
  project: Project,
  id: number,
): Pick<DocumentRow, 'id' | 'key' | 'title' | 'localDate'> {
  const sql = `SELECT id, key, title, ${LOCAL_DATE} AS localDate FROM documents d WHERE id = ?`;
  return project.rows<DocumentRow>(sql, id)[0];
}

export function hasTime(project: Project, id: number): boolean {
  return project.value(`SELECT ${HAS_TIME} FROM documents d WHERE id = ?`, id) === 1;
}

export function hasDocument(project: Project, id: number): boolean {
  return project.value('SELECT 1 FROM documents WHERE id = ?', id) !== undefined;
}

/** `former` ids are those that documents had before they were corrected. */
export function documentWithKey(project: Project, key: string, { former = true } = {}): number | undefined {
  return project.value(
    `SELECT id FROM documents WHERE key = ? UNION ALL SELECT document FROM shifted_copies WHERE key = ?
     UNION ALL SELECT document FROM former_keys WHERE key = ?`,
    key,
    key,
    former ? key : null,
  );
}

/** For an id that the analyst typed. */
export function documentWithId(project: Project, id: string): number {
  const document = documentWithKey(project, id) ?? documentWithKey(project, id.trim());
  if (document === undefined)
    throw new SkeinError('input', `The project has no document with the id “${id}”.`);
  return document;
}

export function keyOfDocument(project: Project, document: number): string | undefined {
  return project.value('SELECT key FROM documents WHERE id = ?', document);
}

export function readTitle(project: Project, id: number): string {
  return project.value<string>('SELECT title FROM documents WHERE id = ?', id) ?? '';
}

export function readKeys(project: Project): { id: number; key: string }[] {
  return project.rows('SELECT id, key FROM documents ORDER BY id');
}

export function readParticipants(project: Project, id: number): Participant[] {
  return project.rows(
    `SELECT ifnull(person, party) AS person, party, role, ifnull(people.name, parties.name) AS name, parties.address
     FROM participants JOIN parties ON parties.id = party
     LEFT JOIN identities USING (party) LEFT JOIN people ON people.id = person
     WHERE document = ? ORDER BY position`,
    id,
  );
}

/** The kept record comes first, which among shifted copies need not be the first that was read. */
export function readOrigins(project: Project, id: number): Origin[] {
  return project.rows(
    `SELECT path AS source, position, custodian, folder FROM ledger JOIN sources ON sources.id = source
     WHERE document = ? ORDER BY outcome != 'kept', ledger.id`,
    id,
  );
}

/** As the document spells them. */
export function readParties(project: Project, id: number): Party[] {
  return project.rows(
    'SELECT role, address, name FROM participants JOIN parties ON id = party WHERE document = ? ORDER BY position',
    id,
  );
}

export function listFieldNames(project: Project, documents?: Int32Array): string[] {
  return project.column(
    `SELECT DISTINCT field.key FROM bodies, json_each(details, '$.fields') field
     WHERE @documents IS NULL OR document IN (SELECT value FROM json_each(@documents))`,
    { documents: documents ? JSON.stringify([...documents]) : null },
  );
}

function readGroup(project: Project, group: number): number[] {
  return project.column(
    'SELECT id FROM grouping JOIN documents ON id = document WHERE group_id = ? ORDER BY date NULLS LAST, id',
    group,
  );
}
