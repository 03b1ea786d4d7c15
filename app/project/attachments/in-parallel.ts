import { setTimeout } from 'node:timers/promises';

const WATCH_EVERY_MS = 100;

/**
 * Keeps `lanes` of the items in work. `watch` is called meanwhile, however long an item takes. Once it or the work
 * throws, so does this, and the caller must make the work in hand fail.
 */
export async function inParallel<Item>(
  items: Item[],
  lanes: number,
  work: (item: Item) => Promise<void>,
  watch: (done: number) => Promise<void>,
): Promise<void> {
  const waiting = items.values();
  let done = 0;
  let isOver = false;
  const runLane = async (): Promise<void> => {
    for (const item of waiting) {
      if (isOver) return;
      await work(item);
      done++;
    }
  };

  await watch(done);
  const finished = Promise.all(Array.from({ length: lanes }, runLane)).then(() => true);
  try {
    while (!(await Promise.race([finished, setTimeout(WATCH_EVERY_MS, false)]))) await watch(done);
  } finally {
    isOver = true;
  }
}
