// Evidence that is taken for bulk mail may be set aside unread, so every rule errs towards personal mail.

import type { BulkReason } from '../../protocol/bulk.ts';
import type { Subject } from '../cleaning/subjects.ts';
import { type Address, looksLikeRobot } from '../people/addresses.ts';
import { isAutomaticReply, patternOf, readWording, type Wording } from './wording.ts';

export interface Mail {
  title: string;
  subject: Subject;
  /** A person id, or −1. */
  sender: number;
  address: Address;
  recipients: number[];
  /** Those of the recipients' addresses. */
  organisations: string[];
  /** The list that it was posted to, or else empty. */
  list: string;
  /** By its headers. */
  automatic: boolean;
  unsubscribe: boolean;
  /** It answers or forwards another message. */
  isReply: boolean;
  /** Someone else replied to it. */
  isAnswered: boolean;
  readText(): string;
}

/** Of the messages with recipients, for an organisation to be the one whose mail this is. */
const HOME_SHARE = 0.2;
/** Of a list's messages that are replies, where its members discuss. */
const DISCUSSION_SHARE = 0.1;
/** For each message that a sender sends, up to so many replies by them or messages to them are accidents. */
const STRAY_CONTACT = 0.1;
/** Messages to one pattern: from a sender who never converses, from a colleague, and from anyone at all. */
const SERIES = { outsider: 4, insider: 8, anyone: 200 };
const REGULAR = 5;
const MANY_LINKS = 5;
const NOTICE_SUBJECT = /\b(?:notification|alert)\b/;
/** Addresses through which a firm's leaders speak. */
const ANNOUNCER = /announce|no[._-]?address|chairman|communication/;

/** For each message, why it is bulk mail, or undefined. */
export function recogniseBulk(mails: Mail[]): (BulkReason | undefined)[] {
  const homes = homeOrganisations(mails);
  const discussions = discussionLists(mails);
  const received = countEach(
    mails.flatMap(({ sender, recipients }) => recipients.filter((to) => to !== sender)),
  );
  const reasons = new Map<Mail, BulkReason | undefined>();
  for (const [sender, sent] of Map.groupBy(mails, (mail) => mail.sender)) {
    const own = sent.filter((mail) => !mail.isReply && !mail.isAnswered && !discussions.has(mail.list));
    const contacts = sent.length - own.length + (received.get(sender) ?? 0);
    const isInsider = sent.some(({ address }) => homes.has(address.organisation));
    // Nothing is known of a missing sender, as in drafts and calendar entries.
    const isOneWay = sender >= 0 && contacts <= STRAY_CONTACT * sent.length;
    const judge = isOneWay && !isInsider ? judgeOutsider(own) : judgeCorrespondent(own, isOneWay);
    for (const mail of own) reasons.set(mail, judge(mail));
    for (const mail of sent) {
      if (isAutomaticReply(mail.title)) reasons.set(mail, 'automatic-reply');
      else if (mail.automatic && !discussions.has(mail.list) && isProgram(mail, isInsider))
        reasons.set(mail, reasons.get(mail) ?? 'automatic-header');
    }
  }
  return mails.map((mail) => reasons.get(mail));
}

type Judge = (mail: Mail) => BulkReason | undefined;

/** A firm's announcements are marked as bulk too. */
function isProgram({ address, isReply, isAnswered }: Mail, isInsider: boolean): boolean {
  return !isAnswered && (!isInsider || isReply || isService(address));
}

function isService(address: Address): boolean {
  return looksLikeRobot(address) && !ANNOUNCER.test(address.user);
}

/** For a sender outside the organisation who never converses. */
function judgeOutsider(own: Mail[]): Judge {
  const wordings = new Map(own.map((mail) => [mail, readWording(mail.title, mail.readText())]));
  const seriesOf = seriesSizes(own);
  const mostly = (test: (mail: Mail, wording: Wording) => boolean): boolean =>
    own.length >= REGULAR && [...wordings].filter((entry) => test(...entry)).length >= own.length / 2;
  const isPublisher = mostly((_, { unsubscribe, quotes }) => unsubscribe && !quotes);
  const isFeed = mostly(
    (mail, { links, quotes }) => !quotes && (seriesOf(mail) >= SERIES.outsider || links >= MANY_LINKS),
  );
  return (mail) => {
    const wording = wordings.get(mail);
    if (!wording || (wording.quotes && !mail.unsubscribe)) return undefined;
    const { unsubscribe, automatic, links, pitches } = wording;
    const isRobot = looksLikeRobot(mail.address);
    const isKnown = own.length >= REGULAR || seriesOf(mail) > 1;
    if (mail.unsubscribe) return 'list-header';
    if (unsubscribe) return isKnown ? 'subscription' : 'mailshot';
    if (automatic) return 'automatic-wording';
    if (isFeed || isPublisher) return 'feed';
    if (pitches + Number(links >= MANY_LINKS) + Number(isRobot) >= 2 && pitches > 0) return 'promotion';
    return isRobot && (isKnown || links >= MANY_LINKS) ? 'robot-address' : undefined;
  };
}

/** For a colleague, or anyone who converses. Programs also send in their names. */
function judgeCorrespondent(own: Mail[], isOneWay: boolean): Judge {
  const seriesOf = seriesSizes(own);
  return (mail) => {
    const series = seriesOf(mail);
    if (series >= SERIES.anyone && series >= own.length / 2) return 'template';
    if (series < SERIES.insider) return undefined;
    if (NOTICE_SUBJECT.test(patternOf(mail.subject.topic)) || (isOneWay && isService(mail.address)))
      return 'template';
    return isOneWay && readWording(mail.title, mail.readText()).automatic ? 'automatic-wording' : undefined;
  };
}

/** Gives the number of the messages whose subjects start like a message's own. */
function seriesSizes(mails: Mail[]): (mail: Mail) => number {
  const patterns = new Map(mails.map((mail) => [mail, patternOf(mail.subject.topic)]));
  const sizes = countEach([...patterns.values()].filter(Boolean));
  return (mail) => sizes.get(patterns.get(mail) ?? '') ?? 1;
}

function homeOrganisations(mails: Mail[]): Set<string> {
  const addressed = mails.filter(({ organisations }) => organisations.length > 0);
  const counts = countEach(addressed.flatMap(({ organisations }) => [...new Set(organisations)]));
  counts.delete('');
  return new Set(
    [...counts].flatMap(([name, count]) => (count >= HOME_SHARE * addressed.length ? name : [])),
  );
}

function discussionLists(mails: Mail[]): Set<string> {
  const lists = Map.groupBy(mails, ({ list }) => list);
  lists.delete('');
  const discusses = (posts: Mail[]): boolean =>
    posts.filter(({ isReply }) => isReply).length >= DISCUSSION_SHARE * posts.length ||
    new Set(posts.map(({ sender }) => sender)).size > Math.max(2, posts.length / 4);
  return new Set([...lists].flatMap(([list, posts]) => (discusses(posts) ? list : [])));
}

function countEach<Value>(values: Value[]): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
