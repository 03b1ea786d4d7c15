// A corpus of mail without end. A message is a function of its number and the seed, so any stretch can be made alone.

import { createRandom, type Random, randomNormal } from '../../../app/numeric/random.ts';
import { boundedRank, capitalise, hash, type Person, person, pick, unboundedRank, word } from './names.ts';
import { type Matter, matterOf, writeProse, writeSubject } from './prose.ts';

/** Shares of all messages. The rest begin threads. */
const SHARES = { copy: 0.1, newsletter: 0.06, notice: 0.04, reply: 0.36 };
const FIRST_DAY = Date.UTC(2000, 0, 3);
const MILLISECONDS_APART = 90_000;
const MESSAGES_FOR_A_NEW_MATTER = 40;
/** How far back a reply or a copy reaches, in messages. */
const REACH = 2000;
const QUOTED_MESSAGES = 4;
const MEDIAN_WORDS = { first: 150, reply: 55, newsletter: 350 };
/** It sets the number of people. */
const MEDIAN_PERSON_RANK = 1200;
const LEGEND =
  'This e-mail is confidential and may be privileged. If you are not the intended recipient,\n' +
  'please notify the sender and delete all copies. Any review or distribution by others is\nstrictly prohibited.';

interface Message {
  index: number;
  matter: Matter;
  from: Person;
  to: Person[];
  cc: Person[];
  subject: string;
  /** Its own words and signature. */
  text: string;
  /** Further lines of its header. */
  headers: string;
  isBulk: boolean;
  /** The message that it answers, and then that one's own. */
  quoted: Omit<Message, 'quoted'>[];
}

const anyone = (uniform: number) => person(unboundedRank(uniform, MEDIAN_PERSON_RANK));
const dateOf = (index: number) => new Date(FIRST_DAY + index * MILLISECONDS_APART).toUTCString();
const mailbox = ({ name, address }: Person) => `${name} <${address}>`;
const list = (people: Person[]) => people.map(mailbox).join(',\n\t');

function lengthAround(median: number, random: Random): number {
  return Math.min(20_000, median * Math.exp(1.05 * randomNormal(random)));
}

/** Mostly the staff of the matter's field or its own team. */
function participant({ id, field }: Matter, random: Random): Person {
  const kind = random();
  if (kind < 0.5) return person(field * 40 + boundedRank(random(), 60));
  return anyone(kind < 0.85 ? hash(id, 100 + boundedRank(random(), 12)) : random());
}

function recipients(matter: Matter, random: Random): Person[] {
  const kind = random();
  if (kind < 0.91)
    return Array.from({ length: 1 + boundedRank(random(), 6) }, () => participant(matter, random));
  const length = kind < 0.9999 ? 10 + boundedRank(random(), 500) : 2000;
  return Array.from({ length }, () => anyone(random()));
}

function signed(prose: string, from: Person, random: Random): string {
  return `${prose}\n\nThanks,\n${from.signature}${random() < 0.1 ? `\n\n${LEGEND}` : ''}`;
}

function firstMessage(index: number, random: Random): Message {
  const newest = Math.floor(index / MESSAGES_FOR_A_NEW_MATTER);
  const matter = matterOf(newest - (unboundedRank(random(), 60) % (newest + 1)));
  const from = participant(matter, random);
  return {
    index,
    matter,
    from,
    to: recipients(matter, random),
    cc: random() < 0.25 ? [participant(matter, random), participant(matter, random)] : [],
    subject: writeSubject(matter, random),
    text: signed(writeProse(matter, lengthAround(MEDIAN_WORDS.first, random), random), from, random),
    headers: '',
    isBulk: false,
    quoted: [],
  };
}

function reply(index: number, { quoted, ...parent }: Message, random: Random): Message {
  const [from, forwards] = [pick(random, parent.to), parent.isBulk || random() < 0.2];
  const prose = writeProse(parent.matter, lengthAround(MEDIAN_WORDS.reply, random), random);
  return {
    index,
    matter: parent.matter,
    from,
    to: forwards ? [participant(parent.matter, random)] : [parent.from],
    cc: forwards ? [] : parent.cc,
    subject: `${forwards ? 'FW' : 'RE'}: ${parent.subject.replace(/^(?:RE|FW): /, '')}`,
    text: signed(prose, from, random),
    // The rest are threaded by their subjects and quotes.
    headers: random() < 0.5 ? `In-Reply-To: <${parent.index}@mail.example>\n` : '',
    isBulk: false,
    quoted: [parent, ...quoted].slice(0, QUOTED_MESSAGES),
  };
}

function bulkMessage(index: number, isNewsletter: boolean, random: Random): Message {
  const series = unboundedRank(random(), isNewsletter ? 20 : 3);
  const [matter, title] = [matterOf(-5000 - series), `${word(series)}${isNewsletter ? 'wire' : 'desk'}`];
  const address = `${isNewsletter ? 'newsletter' : 'no-reply'}@${title}.example`;
  const text = isNewsletter
    ? `${writeProse(matter, lengthAround(MEDIAN_WORDS.newsletter, random), random)}\n\nTo unsubscribe, visit http://${title}.example/leave`
    : `Request ${index} awaits your approval.\n\n${writeProse(matter, 60, createRandom(series))}\n\nThis is an automated message.`;
  return {
    index,
    matter,
    from: { name: capitalise(title), address, signature: '' },
    to: [participant(matter, random)],
    cc: [],
    subject: `${capitalise(title)} ${isNewsletter ? `daily: ${writeSubject(matter, random)}` : `notification: request ${index}`}`,
    text,
    headers: isNewsletter
      ? `List-Unsubscribe: <http://${title}.example/leave>\n`
      : 'Auto-Submitted: auto-generated\n',
    isBulk: true,
    quoted: [],
  };
}

function format({ index, from, to, cc, subject, text, headers, quoted }: Message): string {
  const quotes = quoted.map(
    (earlier) =>
      `\n\n-----Original Message-----\nFrom: ${mailbox(earlier.from)}\nSent: ${dateOf(earlier.index)}\n` +
      `To: ${earlier.to[0].name}\nSubject: ${earlier.subject}\n\n${earlier.text}`,
  );
  return (
    `Message-ID: <${index}@mail.example>\nDate: ${dateOf(index)}\nFrom: ${mailbox(from)}\nTo: ${list(to)}\n` +
    `${cc.length > 0 ? `Cc: ${list(cc)}\n` : ''}Subject: ${subject}\n${headers}` +
    `Mime-Version: 1.0\nContent-Type: text/plain; charset=us-ascii\n\n${text}${quotes.join('')}\n`
  );
}

/** Gives the text of the message with each number. Messages come quickest in order. */
export function createMailGenerator(seed = 1): (index: number) => string {
  const recent = new Array<{ index: number; message: Message } | undefined>(2 * REACH);
  const compose = (index: number): Message => {
    const random = createRandom(index + 2 ** 32 * hash(seed, 0));
    const earlier = index - 1 - boundedRank(random(), REACH);
    let kind = random();
    if (earlier >= 0 && (kind -= SHARES.copy) < 0) return messageAt(earlier);
    if (earlier >= 0 && (kind -= SHARES.reply) < 0) return reply(index, messageAt(earlier), random);
    if (kind < SHARES.newsletter + SHARES.notice) return bulkMessage(index, kind < SHARES.newsletter, random);
    return firstMessage(index, random);
  };
  const messageAt = (index: number): Message => {
    const slot = index % recent.length;
    if (recent[slot]?.index !== index) recent[slot] = { index, message: compose(index) };
    return recent[slot].message;
  };
  return (index) => format(messageAt(index));
}
