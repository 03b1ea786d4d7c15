import type { Filter } from '../../protocol/filter.ts';
import type { Contacts } from '../../protocol/people.ts';
import { readParticipation, readPeople, ROLES } from '../../store/people/people.ts';
import { RECIPIENT_ROLES } from '../../store/search/person-conditions.ts';
import type { Project } from '../../store/project.ts';
import { findDocuments } from '../search/selection.ts';

const IS_RECIPIENT = ROLES.map((role) => RECIPIENT_ROLES.includes(role));

/** Someone who is named twice on a message, or under two addresses, is there once. */
function* eachMessage(
  project: Project,
  filter: Filter,
): Iterable<Record<'senders' | 'recipients', Set<number>>> {
  const { starts, people, roles } = readParticipation(project);
  for (const document of findDocuments(project, filter)) {
    const [senders, recipients] = [new Set<number>(), new Set<number>()];
    for (let at = starts[document]; at < starts[document + 1]; at++) {
      if (ROLES[roles[at]] === 'from') senders.add(people[at]);
      else if (IS_RECIPIENT[roles[at]]) recipients.add(people[at]);
    }
    yield { senders, recipients };
  }
}

/** Each count is that of the filter's documents which pass one of its `exchanges`. */
export function contactsOf(project: Project, person: number, filter: Filter): Contacts {
  const tallies = new Map<number, Record<'count' | 'sent' | 'received' | 'together', number>>();
  const theirs = { ...filter, people: [...(filter.people ?? []), person] };
  for (const { senders, recipients } of eachMessage(project, theirs)) {
    for (const other of senders.union(recipients)) {
      if (other === person) continue;
      const sent = senders.has(person) && recipients.has(other);
      const received = senders.has(other) && recipients.has(person);
      const tally = tallies.get(other) ?? { count: 0, sent: 0, received: 0, together: 0 };
      tally.sent += Number(sent);
      tally.received += Number(received);
      tally.count += Number(sent || received);
      tally.together += Number(recipients.has(person) && !senders.has(person) && !senders.has(other));
      tallies.set(other, tally);
    }
  }
  const people = readPeople(project);
  const contacts: Contacts = { correspondents: [], coRecipients: [] };
  for (const [id, { together, ...exchanged }] of tallies) {
    const { name = '', address = '' } = people.get(id) ?? {};
    if (exchanged.count > 0) contacts.correspondents.push({ id, name, address, ...exchanged });
    if (together > 0) contacts.coRecipients.push({ id, name, address, count: together });
  }
  for (const list of [contacts.correspondents, contacts.coRecipients])
    list.sort((a, b) => b.count - a.count || a.id - b.id);
  return contacts;
}

/** How many messages each sender wrote to each other person, the busiest pair first. */
export function whoWroteToWhom(
  project: Project,
  filter: Filter,
): { from: number; to: number; messages: number }[] {
  const bySender = new Map<number, Map<number, number>>();
  for (const { senders, recipients } of eachMessage(project, filter)) {
    for (const from of senders) {
      const counts = bySender.get(from) ?? new Map<number, number>();
      for (const to of recipients) if (to !== from) counts.set(to, (counts.get(to) ?? 0) + 1);
      bySender.set(from, counts);
    }
  }
  return [...bySender]
    .flatMap(([from, counts]) => Array.from(counts, ([to, messages]) => ({ from, to, messages })))
    .sort((a, b) => b.messages - a.messages || a.from - b.from || a.to - b.to);
}
