import { type Mail, recogniseBulk } from '../../corpus/bulk/recognise.ts';
import { readSubject } from '../../corpus/cleaning/subjects.ts';
import { readAddress } from '../../corpus/people/addresses.ts';
import { partiesOf } from '../../corpus/people/participation.ts';
import { NO_PARENT } from '../../corpus/threads/threads.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import type { BulkReason } from '../../protocol/bulk.ts';
import type { MailDetails } from '../../protocol/records.ts';
import { readMailHeads } from '../../store/bulk/bulk.ts';
import { readPersonOfParties } from '../../store/people/identities.ts';
import { readParties } from '../../store/preparation/outline.ts';
import { readBody } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import { readPrepared } from '../preparation/stored.ts';

const DAY = 86_400_000;

/** The project's bulk mail by document id. All its mail is evidence, also what is set aside or in other analyses. */
export function findBulkMail(project: Project): Map<number, BulkReason> {
  return project.read(() => {
    const mails = readMails(project);
    const reasons = recogniseBulk(mails);
    return new Map(mails.flatMap(({ id }, at) => (reasons[at] ? [[id, reasons[at]]] : [])));
  });
}

function readMails(project: Project): (Mail & { id: number })[] {
  const { arrays } = readPrepared(project, [
    'documents',
    'dates',
    'parents',
    'partyOffsets',
    'parties',
    'roles',
  ]);
  const participation = { offsets: arrays.partyOffsets, parties: arrays.parties, roles: arrays.roles };
  const rowOf = rowFinder(arrays.documents);
  const personOf = readPersonOfParties(project);
  const addresses = new Map(readParties(project).map(({ id, address }) => [id, readAddress(address)]));
  const mails = new Map<number, Mail & { id: number }>();
  for (const { id, title, mail } of readMailHeads(project)) {
    const row = rowOf(id);
    if (row < 0) continue;
    const { references = [], listId, ...headers } = JSON.parse(mail ?? '{}') as Partial<MailDetails>;
    const { sender, recipients } = partiesOf(participation, row);
    const subject = readSubject(title);
    mails.set(row, {
      id,
      title,
      subject,
      day: Math.floor(arrays.dates[row] / DAY),
      sender: sender === undefined ? -1 : personOf[sender],
      address: addresses.get(sender ?? -1) ?? readAddress(''),
      recipients: recipients.map((party) => personOf[party]),
      organisations: recipients.map((party) => addresses.get(party)?.organisation ?? ''),
      // A list's archive has neither recipients nor a List-Id, but it has the list's tag.
      list: listId ?? (recipients.length > 0 ? '' : (subject.tags.at(0) ?? '')),
      automatic: headers.automatic ?? false,
      unsubscribe: headers.unsubscribe ?? false,
      isReply: subject.relation !== 'new' || references.length > 0,
      isAnswered: false,
      readText: () => readBody(project, id).text,
    });
  }
  for (const [row, { sender, subject }] of mails) {
    const parent = arrays.parents[row] === NO_PARENT ? undefined : mails.get(arrays.parents[row]);
    if (parent && parent.sender !== sender && subject.relation === 'reply') parent.isAnswered = true;
  }
  return [...mails.values()];
}
