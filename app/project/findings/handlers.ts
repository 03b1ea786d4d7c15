import { randomBytes } from 'node:crypto';
import { SkeinError } from '../../protocol/errors.ts';
import { type Finding, type findingMethods, LONGEST_PASSAGE } from '../../protocol/findings.ts';
import type { Parsed } from '../../protocol/method.ts';
import { documentReader } from '../../store/documents/documents.ts';
import { readFinding, readFindings, type StoredFinding } from '../../store/findings/findings.ts';
import { recordEdit } from '../../store/history/edits.ts';
import { stampColumns } from '../../store/history/stamp.ts';
import type { Project } from '../../store/project.ts';
import { readTimeZone } from '../../store/time-zone/time-zone.ts';
import { formatCount } from '../../wording/format.ts';
import type { Handlers } from '../context.ts';
import { describeFindings, listFindings } from './chronology.ts';
import { readEventDate } from './dates.ts';
import { findPassage, textsOf } from './passages.ts';

type Request<Name extends keyof typeof findingMethods> = Parsed<(typeof findingMethods)[Name]>;

const describe = (project: Project, stored: StoredFinding): Finding =>
  describeFindings(project, stored.document, [stored])[0];

/** A description quotes nothing, since reports list the edits. */
function save(project: Project, description: string, stored: StoredFinding): Finding {
  const { id, ...row } = stored;
  recordEdit(project, description, [{ table: 'findings', key: id, row }]);
  return describe(project, stored);
}

function addFinding(project: Project, request: Request<'edit.addFinding'>): Finding {
  const { document, part, note } = request;
  const passage = request.passage.trim();
  if (passage === '') throw new SkeinError('usage', 'A finding needs a passage.');
  if (passage.length > LONGEST_PASSAGE)
    throw new SkeinError('limit', `A passage has at most ${formatCount(LONGEST_PASSAGE, 'character')}.`);
  const date = readEventDate(request.date, readTimeZone(project));
  const texts = textsOf(project, documentReader(project, {})(document));
  for (const candidate of texts.filter((text) => part === undefined || text.part === part)) {
    const text = candidate.read();
    const span = findPassage(text, passage, request.start);
    if (!span) continue;
    return save(project, 'Add a finding', {
      id: randomBytes(8).toString('hex'),
      document,
      file: candidate.attachment?.sha256 ?? null,
      file_name: candidate.attachment?.name ?? null,
      passage: text.slice(span.start, span.end),
      start: span.start,
      note,
      date,
      ...stampColumns(project),
    });
  }
  const where = typeof part === 'number' ? 'that attachment' : 'the document';
  throw new SkeinError('input', `The passage does not stand in ${where}; give it letter for letter.`);
}

function changeFinding(project: Project, request: Request<'edit.changeFinding'>): Finding {
  const stored = readFinding(project, request.id);
  const { note = stored.note } = request;
  const date = request.date === undefined ? stored.date : readEventDate(request.date, readTimeZone(project));
  return note === stored.note && date === stored.date
    ? describe(project, stored)
    : save(project, 'Change a finding', { ...stored, note, date, ...stampColumns(project) });
}

function deleteFinding(project: Project, { id }: Request<'edit.deleteFinding'>): Finding {
  const stored = readFinding(project, id);
  recordEdit(project, 'Delete a finding', [{ table: 'findings', key: stored.id, row: null }]);
  return describe(project, stored);
}

export const findingHandlers: Handlers<typeof findingMethods> = {
  'findings.list': (project, { filter }) => listFindings(project, filter),
  'findings.of': (project, { document }) =>
    describeFindings(project, document, readFindings(project, document)),
  'edit.addFinding': addFinding,
  'edit.changeFinding': changeFinding,
  'edit.deleteFinding': deleteFinding,
};
