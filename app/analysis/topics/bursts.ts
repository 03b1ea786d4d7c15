// Kleinberg's two-state model for batches of documents (Bursty and hierarchical structure in streams, 2002).

export interface Burst {
  /** Periods, both included. */
  first: number;
  last: number;
  /** The topic's documents in them, and how many its usual share would give. */
  count: number;
  expected: number;
  /** How much likelier a burst makes those counts, as a logarithm. */
  weight: number;
}

/** The paper's s: in a burst, a topic's share of the documents is so many times its usual one. */
const RISE = 2;
/** One short thread is no burst. */
const LEAST_DOCUMENTS = 5;
/** Periods without any mail cost nothing in either state, so the model alone would bridge years of them. */
const LONGEST_SILENCE = 8;

/** `counts` are the topic's documents in each period, and `volume` all documents. The strongest burst comes first. */
export function findBursts(counts: Int32Array, volume: Int32Array): Burst[] {
  const sum = (values: Int32Array | Float64Array): number =>
    values.values().reduce((total, value) => total + value, 0);
  const usual = sum(counts) / sum(volume);
  if (!(usual > 0 && usual < 1)) return [];
  const raised = Math.min(RISE * usual, (1 + usual) / 2);
  const gains = Float64Array.from(
    counts,
    (count, at) =>
      count * Math.log(raised / usual) + (volume[at] - count) * Math.log((1 - raised) / (1 - usual)),
  );
  const entryCost = Math.log(counts.length);
  return spansOf(likeliestStates(gains, entryCost), counts)
    .map(({ first, last }) => {
      const [count, all, weight] = [counts, volume, gains].map((values) =>
        sum(values.subarray(first, last + 1)),
      );
      return { first, last, count, expected: usual * all, weight };
    })
    .filter(({ count, weight }) => count >= LEAST_DOCUMENTS && weight > entryCost)
    .sort((first, second) => second.weight - first.weight);
}

/** The stretches in the burst state, each from a period with some of the topic's documents to another. */
function spansOf(states: Uint8Array, counts: Int32Array): Pick<Burst, 'first' | 'last'>[] {
  const spans: Pick<Burst, 'first' | 'last'>[] = [];
  let open: Pick<Burst, 'first' | 'last'> | undefined;
  for (const [at, state] of states.entries()) {
    if (state === 0) open = undefined;
    if (state === 0 || counts[at] === 0) continue;
    if (open && at - open.last - 1 <= LONGEST_SILENCE) open.last = at;
    else spans.push((open = { first: at, last: at }));
  }
  return spans;
}

/** Viterbi's method. Entering the burst state, 1, has a cost, and leaving it has none. */
function likeliestStates(gains: Float64Array, entryCost: number): Uint8Array {
  /** For each period: by how much the best path that ends in a burst leads the best that does not. */
  const leads = new Float64Array(gains.length);
  let lead = -Infinity;
  gains.forEach((gain, at) => (leads[at] = lead = gain + Math.max(lead, -entryCost) - Math.max(lead, 0)));
  const states = new Uint8Array(gains.length);
  for (let at = gains.length - 1; at >= 0; at--)
    states[at] = Number(leads[at] > (states[at + 1] === 1 ? -entryCost : 0));
  return states;
}
