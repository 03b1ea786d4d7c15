import { type Participation, partiesOf } from './participation.ts';

/** The share of a mailbox's messages that its owner is on, at least. Lists and Bcc hide them on the rest. */
const OWNER_SHARE = { named: 0.3, unnamed: 0.5 };
const MIN_MESSAGES = 10;

/** The person on most of a mailbox's messages, if they are on enough. `people` has person ids for parties. */
export function findOwner(people: Participation, rows: number[], hasCustodian: boolean): number | undefined {
  const counts = new Map<number, number>();
  let [owner, most] = [-1, 0];
  for (const row of rows) {
    const { sender, recipients } = partiesOf(people, row);
    for (const person of new Set(sender === undefined ? recipients : [sender, ...recipients])) {
      const count = (counts.get(person) ?? 0) + 1;
      counts.set(person, count);
      if (count > most) [owner, most] = [person, count];
    }
  }
  const share = hasCustodian ? OWNER_SHARE.named : OWNER_SHARE.unnamed;
  return most >= Math.max(MIN_MESSAGES, share * rows.length) ? owner : undefined;
}
