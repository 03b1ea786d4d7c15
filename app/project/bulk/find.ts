import { type Mail, recogniseBulk } from '../../corpus/bulk/recognise.ts';
import { readSubject, type Subject } from '../../corpus/cleaning/subjects.ts';
import { type Address, readAddress } from '../../corpus/people/addresses.ts';
import { type Participation, partiesOf } from '../../corpus/people/participation.ts';
import { NO_PARENT } from '../../corpus/threads/threads.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import type { BulkReason } from '../../protocol/bulk.ts';
import type { MailDetails } from '../../protocol/records.ts';
import { type MailHead, readMailHeads } from '../../store/bulk/bulk.ts';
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

interface Sources {
  project: Project;
  participation: Participation;
  personOf: Int32Array;
  /** By party. */
  addresses: Map<number, Address>;
}

const NO_ADDRESS = readAddress('');

/** Millions are held at once, so it keeps nothing that the sources have. */
class StoredMail implements Mail {
  readonly id: number;
  readonly title: string;
  readonly subject: Subject;
  readonly day: number;
  readonly sender: number;
  readonly address: Address;
  readonly list: string;
  readonly automatic: boolean;
  readonly unsubscribe: boolean;
  readonly isReply: boolean;
  isAnswered = false;
  private readonly sources: Sources;
  private readonly row: number;

  constructor(sources: Sources, row: number, date: number, { id, title, mail }: MailHead) {
    const headers = JSON.parse(mail ?? '{}') as Partial<MailDetails>;
    const { sender, recipients } = partiesOf(sources.participation, row);
    this.sources = sources;
    this.row = row;
    this.id = id;
    this.title = title;
    this.subject = readSubject(title);
    this.day = Math.floor(date / DAY);
    this.sender = sender === undefined ? -1 : sources.personOf[sender];
    this.address = sources.addresses.get(sender ?? -1) ?? NO_ADDRESS;
    // A list's archive has neither recipients nor a List-Id, but it has the list's tag.
    this.list = headers.listId ?? (recipients.length > 0 ? '' : (this.subject.tags.at(0) ?? ''));
    this.automatic = headers.automatic ?? false;
    this.unsubscribe = headers.unsubscribe ?? false;
    this.isReply = this.subject.relation !== 'new' || (headers.references?.length ?? 0) > 0;
  }

  get recipients(): number[] {
    const { participation, personOf } = this.sources;
    return partiesOf(participation, this.row).recipients.map((party) => personOf[party]);
  }

  get organisations(): string[] {
    const { participation, addresses } = this.sources;
    return partiesOf(participation, this.row).recipients.map(
      (party) => addresses.get(party)?.organisation ?? '',
    );
  }

  readText(): string {
    return readBody(this.sources.project, this.id).text;
  }
}

function readMails(project: Project): StoredMail[] {
  const { arrays } = readPrepared(project, [
    'documents',
    'dates',
    'parents',
    'partyOffsets',
    'parties',
    'roles',
  ]);
  const sources = {
    project,
    participation: { offsets: arrays.partyOffsets, parties: arrays.parties, roles: arrays.roles },
    personOf: readPersonOfParties(project),
    addresses: new Map(readParties(project).map(({ id, address }) => [id, readAddress(address)])),
  };
  const rowOf = rowFinder(arrays.documents);
  const mails = Array.from(arrays.documents, (): StoredMail | undefined => undefined);
  for (const head of readMailHeads(project)) {
    const row = rowOf(head.id);
    if (row >= 0) mails[row] = new StoredMail(sources, row, arrays.dates[row], head);
  }
  mails.forEach((mail, row) => {
    const parent = arrays.parents[row] === NO_PARENT ? undefined : mails[arrays.parents[row]];
    if (parent && mail?.subject.relation === 'reply' && parent.sender !== mail.sender)
      parent.isAnswered = true;
  });
  return mails.filter((mail) => mail !== undefined);
}
