// Evidence that is taken for bulk mail may be set aside unread, so every rule errs towards personal mail.

import type { BulkReason } from '../../protocol/bulk.ts';
import type { Subject } from '../cleaning/subjects.ts';
import { type Address, looksLikeRobot } from '../people/addresses.ts';
import { findSeries, isTemplated } from './series.ts';
import { countPitches, isAutomaticReply, readWording, type Wording } from './wording.ts';

export interface Mail {
  title: string;
  subject: Subject;
  /** Since 1970, or NaN. */
  day: number;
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
/** Messages whose subjects start alike. */
const SERIES = { outsider: 4, insider: 8, anyone: 200 };
/** Numbers of messages, or of days. */
const REGULAR = 5;
const TIRELESS = 50;
/** Characters. */
const BRIEF = 1000;
const LONG = 3000;
const PUBLICATION = /news|daily|digest/;
const MANY_LINKS = 5;
const NOTICE_SUBJECT = /^\S+ (?:notification|alert):/;
/** Addresses through which a firm's leaders speak. */
const ANNOUNCER = /announce|no[._-]?address|chairman|communication/;

/** For each message, why it is bulk mail, or undefined. */
export function recogniseBulk(mails: Mail[]): (BulkReason | undefined)[] {
  const homes = homeOrganisations(mails);
  const discussions = discussionLists(mails);
  const received = countEach(mails, ({ sender, recipients }) => recipients.filter((to) => to !== sender));
  const reasons = new Map<Mail, BulkReason | undefined>();
  for (const [sender, sent] of Map.groupBy(mails, (mail) => mail.sender)) {
    const own = sent.filter((mail) => !mail.isReply && !mail.isAnswered && !discussions.has(mail.list));
    const contacts = sent.length - own.length + (received.get(sender) ?? 0);
    const isInsider = sent.some(({ address }) => homes.has(address.organisation));
    // Nothing is known of a missing sender, as in drafts and calendar entries.
    const isOneWay = sender >= 0 && contacts <= STRAY_CONTACT * sent.length;
    const judge = isOneWay && !isInsider ? judgeOutsider(own, contacts) : judgeCorrespondent(own, isOneWay);
    for (const mail of own) reasons.set(mail, judge(mail));
    for (const mail of sent) {
      // Lists mark their members' posts as bulk too, and firms their announcements.
      const isProgram = isService(mail.address) || (isOneWay && !isInsider);
      if (isAutomaticReply(mail.title)) reasons.set(mail, 'automatic-reply');
      else if (mail.automatic && isProgram && !mail.isAnswered && !discussions.has(mail.list))
        reasons.set(mail, reasons.get(mail) ?? 'automatic-header');
    }
  }
  return mails.map((mail) => reasons.get(mail));
}

type Judge = (mail: Mail) => BulkReason | undefined;

function isService(address: Address): boolean {
  return looksLikeRobot(address) && !ANNOUNCER.test(address.user);
}

/** For a sender outside the organisation who hardly ever converses. */
function judgeOutsider(own: Mail[], contacts: number): Judge {
  const wordings = new Map(own.map((mail) => [mail, readWording(mail.title, mail.readText())]));
  const seriesOf = findSeries(own);
  const mostly = (test: (wording: Wording, mail: Mail) => boolean): boolean =>
    own.length >= REGULAR &&
    [...wordings].filter(([mail, wording]) => !wording.quotes && test(wording, mail)).length >=
      own.length / 2;
  const isRobot = own.some(({ address }) => looksLikeRobot(address));
  const isBrief = mostly(({ length }) => length < BRIEF);
  // A lawyer's filings or a ship's positions also come to one pattern, from someone whom nobody here answers.
  const isImpersonal =
    isRobot || (contacts === 0 && (own.length >= TIRELESS || mostly(({ length }) => length >= LONG)));
  const hasPattern = isImpersonal && mostly((_, mail) => seriesOf(mail).length >= SERIES.outsider);
  const isPublisher = mostly(({ unsubscribe, links }) => unsubscribe || links >= MANY_LINKS);
  return (mail) => {
    const wording = wordings.get(mail);
    if (mail.unsubscribe) return 'list-header';
    if (!wording || wording.quotes) return undefined;
    const { unsubscribe, automatic, links } = wording;
    const isKnown = own.length >= REGULAR || seriesOf(mail).length > 1;
    if (unsubscribe) return isKnown || PUBLICATION.test(mail.address.mailbox) ? 'subscription' : 'mailshot';
    if (automatic) return 'automatic-wording';
    if (hasPattern && isRobot && isBrief && !PUBLICATION.test(mail.address.mailbox)) return 'template';
    if (hasPattern || isPublisher) return 'feed';
    const pitches = countPitches(mail.title, mail.readText());
    if (pitches > 0 && pitches + Number(links >= MANY_LINKS) + Number(isRobot) >= 2) return 'promotion';
    return isRobot && (isKnown || links >= MANY_LINKS) ? 'robot-address' : undefined;
  };
}

/** For a colleague, or anyone who converses. Programs also send in their names. */
function judgeCorrespondent(own: Mail[], isOneWay: boolean): Judge {
  const seriesOf = findSeries(own);
  const byProgram = [...new Set(own.map(seriesOf))].filter((series) => {
    const days = new Set(series.map(({ day }) => day)).size;
    // One announcement may come in many copies, but not on many days.
    if (series.length < SERIES.insider || days < REGULAR) return false;
    if (series.length >= Math.max(SERIES.anyone, REGULAR * days)) return true;
    const [{ subject, address }] = series;
    if (NOTICE_SUBJECT.test(subject.topic)) return isTemplated(series);
    return isOneWay && !ANNOUNCER.test(address.user) && (isService(address) || isTemplated(series));
  });
  const found = new Set(byProgram.flat());
  const isProgram = (isOneWay || found.size >= SERIES.anyone) && found.size > own.length / 2;
  return (mail) =>
    found.has(mail) || (isProgram && seriesOf(mail).length >= SERIES.insider) ? 'template' : undefined;
}

function homeOrganisations(mails: Mail[]): Set<string> {
  const addressed = mails.filter(({ recipients }) => recipients.length > 0);
  const counts = countEach(addressed, ({ organisations }) => new Set(organisations));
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

function countEach<Value>(mails: Mail[], valuesOf: (mail: Mail) => Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const mail of mails)
    for (const value of valuesOf(mail)) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
