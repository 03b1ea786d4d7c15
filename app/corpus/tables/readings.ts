/**
 * What a cell means: one value, or a value under each convention (day first, decimal comma…) that can read
 * it. Undefined where nothing can.
 */
export type Readings = number | Record<string, number> | undefined;

/** The value, where all conventions that can read the cell agree. */
export function agreedValue(readings: Readings): number | undefined {
  if (typeof readings !== 'object') return readings;
  const [first, ...others] = Object.values(readings);
  return others.every((value) => value === first) ? first : undefined;
}

export function isAmbiguous(readings: Readings): readings is Record<string, number> {
  return typeof readings === 'object' && agreedValue(readings) === undefined;
}

/** Drops the conventions that give no value. */
export function possibleReadings(candidates: Record<string, number | undefined>): Readings {
  const possible = Object.entries(candidates).filter(
    (entry): entry is [string, number] => entry[1] !== undefined,
  );
  return possible.length > 0 ? Object.fromEntries(possible) : undefined;
}
