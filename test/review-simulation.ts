import { type Draw, missedInterval, recallOf } from '../app/analysis/review/recall.ts';
import type { Random } from '../app/numeric/random.ts';

export interface Scenario {
  documents: number;
  relevant: number;
  /** How many times likelier the queue is to offer a relevant document than another. */
  lift: number;
  /** Decisions in the queue, and then draws, in each round. The reviewer looks after every `look` draws. */
  queue: number;
  draws: number;
  look: number;
}

/** One review, which stops at the first look that says 80% is reached. */
export function simulateReview({ documents, relevant, lift, queue, draws, look }: Scenario, random: Random) {
  const sample: Draw[] = [];
  let [found, undecided, held, looks] = [0, documents, true, 0];
  const read = (weight: number) => {
    const wanted = weight * (relevant - found);
    const isHit = random() * (wanted + undecided - (relevant - found)) < wanted;
    found += Number(isHit);
    undecided -= 1;
    return isHit;
  };
  while (undecided > 0) {
    for (let step = 0; step < queue && undecided > 0; step++) read(lift);
    for (let step = 0; step < draws && undecided > 0; step++) {
      sample.push({ found, undecided, isHit: read(1) });
      if (sample.length % look > 0) continue;
      const { fewest, most } = missedInterval(sample, found, undecided);
      looks += 1;
      held &&= fewest <= relevant - found && relevant - found <= most;
      if (recallOf(found, most) >= 0.8)
        return { held, looks, sampled: sample.length, undecided, recall: found / relevant };
    }
  }
  return { held, looks, sampled: sample.length, undecided, recall: 1 };
}
