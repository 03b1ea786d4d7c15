import { ColumnBuilder } from '../columns.ts';
import type { DisjointSets } from '../disjoint-sets.ts';
import type { Envelopes } from '../envelopes.ts';
import { combineKeys, joinOnKeys, NO_ROW } from '../keys.ts';
import { type Messages, type MessageTexts, NO_PARENT } from './messages.ts';
import { joinByQuotes, type Quotes } from './quoted-parents.ts';
import { type Ancestry, followReferences } from './references.ts';
import { findRelatives, type Relatives } from './relatives.ts';

export { NO_PARENT };

/** What was found for each message, which a later pass takes over where nothing that it rests on has changed. */
export interface ThreadEvidence extends Ancestry, Relatives {
  quotes: Quotes;
}

export interface ThreadChanges {
  /** By row: it is new, was edited, or names someone who is now another person. Without `earlier`, every row is. */
  changed: Uint8Array;
  earlier?: { evidence: ThreadEvidence; topics: Float64Array };
}

/**
 * By References and providers' ids, and for the messages that have none, by subject, people, time and quotes.
 * Joins each thread in `sets`. `parents` has the message that each answers or forwards, or `NO_PARENT`.
 */
export function* findThreads(
  messages: Messages,
  texts: MessageTexts,
  sets: DisjointSets,
  changes: ThreadChanges,
): Generator<void, { parents: Int32Array; evidence: ThreadEvidence }> {
  const { envelopes } = messages;
  const { changed } = changes;
  const earlier = changes.earlier?.evidence;
  const { ancestors, continues } = followReferences(envelopes, texts, changed, earlier);
  const topics = changedTopics(envelopes, continues, changes);
  const { relatives, answers } = findRelatives(messages, continues, topics, earlier);

  const parents = new Int32Array(changed.length).fill(NO_PARENT);
  const lostRoots = new Float64Array(changed.length);
  const { offsets, values: references } = envelopes.references;
  for (let row = 0; row < changed.length; row++) {
    const relative = continues[row] ? ancestors[row] : relatives[row];
    if (relative !== NO_ROW) sets.join(row, relative);
    if (continues[row] || answers[row]) parents[row] = relative;
    if (!continues[row] && offsets[row] < offsets[row + 1])
      lostRoots[row] = combineKeys(references[offsets[row]], envelopes.topics[row]);
  }
  joinOnKeys(sets, envelopes.providerThreads);
  joinOnKeys(sets, lostRoots);

  const quotes = yield* joinByQuotes(messages, texts, { parents, sets, changed }, earlier?.quotes);
  return { parents, evidence: { ancestors, continues, relatives, answers, quotes } };
}

function changedTopics(
  { topics }: Envelopes,
  continues: Uint8Array,
  { changed, earlier }: ThreadChanges,
): Float64Array {
  if (!earlier) return topics;
  const found = new ColumnBuilder(Float64Array);
  for (let row = 0; row < topics.length; row++) {
    if (!changed[row] && continues[row] === earlier.evidence.continues[row]) continue;
    found.push(topics[row]);
    if (row < earlier.topics.length) found.push(earlier.topics[row]);
  }
  return found.build();
}
