import { createRandom } from '../../app/numeric/random.ts';
import { type Scenario, simulateReview } from '../review-simulation.ts';
import { type BenchOptions, printTable } from './harness.ts';

const SCENARIOS: Record<string, Scenario> = {
  'The queue first, then only draws': {
    documents: 2000,
    relevant: 200,
    lift: 15,
    queue: 330,
    draws: 2000,
    look: 1,
  },
  'Queue and draws in turn': { documents: 2000, relevant: 200, lift: 15, queue: 50, draws: 25, look: 1 },
  'A rare tag': { documents: 2000, relevant: 20, lift: 30, queue: 50, draws: 50, look: 5 },
  'A large corpus': { documents: 50_000, relevant: 2500, lift: 40, queue: 1000, draws: 100, look: 10 },
};

/** Needs no data. --reviews=N sets how many are simulated for each row. */
export function run({ settings }: BenchOptions): Promise<void> {
  const count = Number(settings.reviews ?? 400);
  const rows = Object.entries(SCENARIOS).map(([name, scenario]) => {
    const random = createRandom(1);
    const reviews = Array.from({ length: count }, () => simulateReview(scenario, random));
    const mean = (value: (review: (typeof reviews)[number]) => number | boolean): number =>
      reviews.reduce((sum, review) => sum + Number(value(review)), 0) / count;
    return [
      name,
      `${scenario.relevant} of ${scenario.documents}`,
      mean(({ looks }) => looks).toFixed(0),
      `${(100 * mean(({ held }) => held)).toFixed(1)}%`,
      `${(100 * mean(({ recall }) => recall < 0.8)).toFixed(1)}%`,
      mean(({ sampled }) => sampled).toFixed(0),
    ];
  });
  printTable(
    'The interval for recall',
    ['Review', 'Relevant', 'Looks', 'Held at every look', 'Stopped short of 80%', 'Draws'],
    rows,
  );
  return Promise.resolve();
}
