import { SMALL_AUDIENCE } from '../../corpus/people/identities.ts';
import type { Activity } from '../../corpus/people/merge-evidence.ts';
import { readHoldings } from '../../store/merges/merges.ts';
import { readParticipation, readPeople, ROLES } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';

export interface CountedActivity extends Activity {
  /** Of all their documents, however many people those name. */
  total: number;
}

const FROM = ROLES.indexOf('from');

/** What the documents say about each of `wanted`, in one pass. */
export function readActivity(project: Project, wanted: Set<number>): Map<number, CountedActivity> {
  const { documents, people, roles } = readParticipation(project);
  const [holdings, everyone] = [readHoldings(project), readPeople(project)];
  const activities = new Map<number, CountedActivity>();
  for (const person of wanted)
    activities.set(person, {
      ...{ documents: new Set(), sent: new Set(), contacts: new Set(), mailboxes: new Set() },
      ...{ first: null, last: null, total: 0 },
    });

  for (let start = 0, end = 0; start < documents.length; start = end) {
    const document = documents[start];
    while (end < documents.length && documents[end] === document) end++;
    const named = new Set(people.subarray(start, end));
    const from = roles.subarray(start, end).indexOf(FROM);
    const sender = from < 0 ? undefined : people[start + from];
    const date = holdings.get(document)?.date ?? null;
    for (const person of named) {
      const activity = activities.get(person);
      if (!activity) continue;
      activity.total++;
      if (person === sender) activity.sent.add(document);
      if (date !== null) {
        activity.first = Math.min(activity.first ?? date, date);
        activity.last = Math.max(activity.last ?? date, date);
      }
      if (named.size > SMALL_AUDIENCE + 1) continue;
      activity.documents.add(document);
      for (const other of sender === undefined || sender === person ? named : [sender])
        if (other !== person && everyone.get(other)?.kind !== 'robot') activity.contacts.add(other);
    }
  }

  // With one custodian, everybody's mail is in one mailbox.
  if (new Set(holdings.values().flatMap(({ custodians }) => custodians)).size < 2) return activities;
  for (const { sent, mailboxes } of activities.values()) {
    const held = [...sent].flatMap((document) => holdings.get(document)?.custodians ?? []);
    for (const [custodian, { length }] of Map.groupBy(held, (name) => name))
      if (length > sent.size / 2) mailboxes.add(custodian);
  }
  return activities;
}
