// A confidence sequence for the number R of relevant documents, from random draws among the undecided.
//
// Whatever was read in between, a draw is a yes with chance (R − found) / undecided. For the true R, the chance that
// any forecaster gave the draws, over the chance that R gives them, is a martingale with mean 1. By Ville's inequality
// it ever passes 1 / α with probability at most α. So the R for which it is below that hold at every look together.

export interface Draw {
  /** Just before the draw. */
  found: number;
  undecided: number;
  isHit: boolean;
}

export interface Missed {
  fewest: number;
  most: number;
}

const ALPHA = 0.05;
const GRID_RATIO = 1.5;
const MOST_DRAWS = 5000;
const NEGLIGIBLE = 1e-9;

function chanceOf({ found, undecided, isHit }: Draw, relevant: number): number {
  const hit = Math.min(1, Math.max(0, (relevant - found) / undecided));
  return isHit ? hit : 1 - hit;
}

/** Values of R with 0, 1, 2, 3, 5, 8 … missed, which share `weight` equally. */
function guessesAt({ found, undecided }: Draw, weight: number): { relevant: number; weight: number }[] {
  const missed = [undecided];
  for (let count = 0; count < undecided; count = Math.max(count + 1, Math.round(count * GRID_RATIO)))
    missed.push(count);
  return missed.map((count) => ({ relevant: found + count, weight: weight / missed.length }));
}

/** The log of the chance that a Bayesian forecaster gave the draws. It starts afresh as far as the queue has found more. */
function logForecast(draws: Draw[]): number {
  let guesses: ReturnType<typeof guessesAt> = [];
  let [total, known] = [0, 0];
  for (const draw of draws) {
    const fresh = guesses.length === 0 ? 1 : Math.max(0, draw.found - known) / (draw.found + 1);
    if (fresh > 0) {
      for (const guess of guesses) guess.weight *= 1 - fresh;
      guesses.push(...guessesAt(draw, fresh));
    }
    let chance = 0;
    for (const guess of guesses) chance += guess.weight *= chanceOf(draw, guess.relevant);
    total += Math.log(Math.max(chance, NEGLIGIBLE));
    guesses = guesses.filter((guess) => (guess.weight /= chance) > NEGLIGIBLE);
    known = draw.found + Number(draw.isHit);
  }
  return total;
}

/** The least whole number from `low` to `high` that passes, where all above it do too; or else `high`. */
function firstPassing(low: number, high: number, passes: (value: number) => boolean): number {
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** How many of the `undecided` are relevant, with 95% confidence at all looks together. */
export function missedInterval(given: Draw[], found: number, undecided: number): Missed {
  // A yes may have been taken back since.
  const draws = given.map((draw) => ({ ...draw, found: Math.min(draw.found, found - Number(draw.isHit)) }));
  const logChance = (missed: number): number =>
    draws.reduce((sum, draw) => sum + Math.log(chanceOf(draw, found + missed)), 0);
  // It is concave, so the values that pass lie around its peak. The peak itself is always let through.
  const likeliest = firstPassing(0, undecided, (missed) => !(logChance(missed + 1) > logChance(missed)));
  const least = Math.min(logForecast(draws), logChance(likeliest)) + Math.log(ALPHA);
  return {
    fewest: firstPassing(0, likeliest, (missed) => logChance(missed) >= least),
    most: firstPassing(likeliest, undecided, (missed) => logChance(missed + 1) < least),
  };
}

export function recallOf(found: number, missed: number): number {
  return missed === 0 ? 1 : found / (found + missed);
}

/** How many further draws, none of them a yes, would put recall at `target` or above. Null for too many. */
export function drawsNeeded(draws: Draw[], found: number, undecided: number, target: number): number | null {
  const tooMany = Math.floor((found * (1 - target)) / target + NEGLIGIBLE) + 1;
  const suffices = (count: number): boolean => {
    const further = Array.from({ length: count }, (_, at) => ({
      found,
      undecided: undecided - at,
      isHit: false,
    }));
    return missedInterval([...draws, ...further], found, undecided - count).most < tooMany;
  };
  // It is only a guide, so a ladder of round steps will do.
  let count = 5;
  while (count < undecided && !suffices(count)) {
    count = Math.ceil((count * 1.3) / 5) * 5;
    if (count > MOST_DRAWS) return null;
  }
  return Math.min(count, undecided);
}
