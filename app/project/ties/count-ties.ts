import type { Filter } from '../../protocol/filter.ts';
import type { Project } from '../../store/project.ts';
import { UTC } from '../../wording/time-zone.ts';
import { dateByDocument } from '../../store/documents/by-document.ts';
import { findDocuments } from '../search/selection.ts';
import { eachMessage, keysOf, type Party } from './messages.ts';

export interface CountedTie {
  from: string;
  to: string;
  messages: number;
  /** In UTC, and null where none of them has a date. */
  first: number | null;
  last: number | null;
}

export interface CountedTies {
  /** The strongest first. Mail to oneself is a tie too. */
  ties: CountedTie[];
  between: (from: string, to: string) => number;
  /** For each end, the messages that it sent to another or got from another. */
  volumes: Map<string, number>;
}

/** A message counts once for a pair, in however many roles and spellings they stand on it. */
export function countTies(project: Project, filter: Filter, keyOf: (party: Party) => string): CountedTies {
  const dates = dateByDocument(project, UTC);
  const bySender = new Map<string, Map<string, CountedTie>>();
  const ties: CountedTie[] = [];
  const volumes = new Map<string, number>();
  for (const message of eachMessage(project, findDocuments(project, filter))) {
    const [senders, recipients] = [keysOf(message.senders, keyOf), keysOf(message.recipients, keyOf)];
    const date = dates.at(message.document) ?? NaN;
    for (const from of senders) {
      const sent = bySender.get(from) ?? new Map<string, CountedTie>();
      bySender.set(from, sent);
      for (const to of recipients) {
        let tie = sent.get(to);
        if (!tie) {
          tie = { from, to, messages: 0, first: null, last: null };
          sent.set(to, tie);
          ties.push(tie);
        }
        tie.messages++;
        if (Number.isNaN(date)) continue;
        tie.first = Math.min(tie.first ?? date, date);
        tie.last = Math.max(tie.last ?? date, date);
      }
    }
    const ends = senders.union(recipients);
    if (senders.size > 0 && recipients.size > 0 && ends.size > 1)
      for (const end of ends) volumes.set(end, (volumes.get(end) ?? 0) + 1);
  }
  return {
    ties: ties.sort((a, b) => b.messages - a.messages),
    between: (from, to) => bySender.get(from)?.get(to)?.messages ?? 0,
    volumes,
  };
}
