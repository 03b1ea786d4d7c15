import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ReviewRanker } from '../../app/analysis/review/ranker.ts';
import { countAtRecall, simulateReview } from '../../app/analysis/review/simulation.ts';
import { complete } from '../../app/analysis/steps.ts';
import { createRandom, randomInteger } from '../../app/numeric/random.ts';
import { loadReviewFeatures } from '../../app/project/review/features.ts';
import { readBody } from '../../app/store/preparation/preparation.ts';
import { type BenchOptions, mean, measurePeer, printTable } from './harness.ts';
import { loadReviewSet } from './review-sets.ts';

const SETS = ['enron-berkeley', 'r-lists', 'cora', 'patents-ep'];
/** Of the other sets, every class is played. */
const BERKELEY_TOPICS = ['3.1', '3.2', '3.5', '3.6', '3.7', '3.10'];

/** Settings: --sets=cora,r-lists --topics=3.3,3.4 --seeds=3 --recall=0.8. */
export async function run(options: BenchOptions): Promise<void> {
  const rows: (string | number)[][] = [];
  const ratios: number[] = [];
  for (const name of options.settings.sets?.split(',') ?? SETS) {
    const played = await playSet(options, name);
    const cells = (some: typeof played) => {
      const [own, peer] = [mean(some.map(({ own }) => own)), mean(some.map(({ peer }) => peer))];
      return [own.toFixed(1), peer.toFixed(1), peer > 0 ? (own / peer).toFixed(2) : '–'];
    };
    for (const [label, some] of Map.groupBy(played, ({ label }) => label))
      rows.push([name, label, ...cells(some)]);
    rows.push([name, 'All', ...cells(played)]);
    ratios.push(mean(played.map(({ own }) => own)) / mean(played.map(({ peer }) => peer)));
  }
  printTable(
    'Irrelevant documents read on the way to the recall',
    ['Set', 'Class', 'Skein', 'Peer', 'Ratio'],
    rows,
  );
  console.log(`\nMean ratio of the sets: ${mean(ratios).toFixed(2)}.`);
}

async function playSet(options: BenchOptions, name: string) {
  const { seeds = '3', topics } = options.settings;
  const recall = Number(options.settings.recall ?? 0.8);
  const { project, classes } = await loadReviewSet(options, name);
  const { documents, features } = loadReviewFeatures(project);
  const texts = Array.from(documents, (id) => readBody(project, id)).map(
    ({ title, text }) => `${title} ${text}`,
  );
  project.close();

  const pool = [...documents.keys()];
  const labels =
    name === 'enron-berkeley' ? (topics?.split(',') ?? BERKELEY_TOPICS) : [...classes.keys()].sort();
  const plays = labels.flatMap((label) => {
    const relevant = pool.filter((row) => classes.get(label)!.has(documents[row]));
    const wanted = countAtRecall(relevant.length, recall);
    return Array.from({ length: Number(seeds) }, (_, seed) => {
      const start = relevant[randomInteger(createRandom(seed), relevant.length)];
      return { label, seed, review: { relevant, start, wanted } };
    });
  });
  const tasks = join(options.scratch, `${name}.json`);
  writeFileSync(tasks, JSON.stringify({ texts, reviews: plays.map(({ review }) => review) }));
  const { stdout } = await measurePeer('scikit-learn', 'review.py', [tasks], { OMP_NUM_THREADS: '1' });
  const peerOrders: number[][] = JSON.parse(stdout);

  return plays.map(({ label, seed, review: { start, wanted, ...review } }, at) => {
    const relevant = new Set(review.relevant);
    const order = complete(
      simulateReview(new ReviewRanker(features, seed), { pool, relevant, start, recall }),
    );
    const irrelevantIn = (rows: number[]) =>
      rows.flatMap((row, read) => (relevant.has(row) ? read + 1 : []))[wanted - 1] - wanted;
    return { label, own: irrelevantIn(order), peer: irrelevantIn(peerOrders[at]) };
  });
}
