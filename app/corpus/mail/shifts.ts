// An export made in the wrong time zone moves every Date by whole hours, and may give each message a new id.

export const HOUR = 3_600_000;
const MAX_HOURS = 14;
const MINUTE = 60_000;
const SECOND = 1000;

/** Every shift that a time zone can cause, in milliseconds. */
export const SHIFTS = Array.from({ length: MAX_HOURS }, (_, at) => (at + 1) * HOUR).flatMap((shift) => [
  -shift,
  shift,
]);

/** How many unrelated messages must show one shift before it is taken for a custodian's clock. */
const WITNESSES = 3;

/** One Date under which a message was found. */
export interface Dating {
  date: number;
  title: string;
  messageId?: string;
  automatic?: boolean;
  /** Whose mailboxes hold it under this Date. Mail of no custodian counts as one mailbox. */
  custodians: string[];
  /** The folders that do, each named so that it differs from every other export's. */
  folders: string[];
}

/**
 * Each series is one content under several Dates that are whole hours apart, earliest first. Returns the messages
 * that were really sent, each as its Dates.
 */
export function divideIntoSendings<Item extends Dating>(allSeries: Item[][]): Item[][] {
  const isKnownShift = learnShifts(allSeries);
  return allSeries.flatMap((series) => {
    const isExplained = (): boolean =>
      series
        .slice(1)
        .every((later, at) => series.slice(0, at + 1).some((earlier) => isKnownShift(earlier, later)));
    if (isPlainlyOne(series) || (couldBeOne(series) && isExplained())) return [series];
    // Some programs give one id to all that they send.
    if (mostInOne(series, 'folders') > 2) return series.map((dating) => [dating]);
    return [...Map.groupBy(series, (dating) => dating.messageId ?? dating).values()].flatMap((sameId) =>
      isWithinZones(sameId) ? [sameId] : sameId.map((dating) => [dating]),
    );
  });
}

/** What is sent again arrives again, so a folder that holds two of the Dates shows two sendings. */
function couldBeOne(series: Dating[]): boolean {
  return isWithinZones(series) && mostInOne(series, 'folders') === 1;
}

/** A person hits the same minute and second again once in 3,600 times. A Date kept only to the minute says less. */
function isPlainlyOne(series: Dating[]): boolean {
  return (
    isWithinZones(series) &&
    mostInOne(series, 'custodians') === 1 &&
    !looksTimed(series) &&
    series[0].date % MINUTE >= 5 * SECOND
  );
}

/** A timer hits the same second every time. */
function looksTimed(series: Dating[]): boolean {
  return series.some(({ automatic }) => automatic) || series[0].date % (15 * MINUTE) < MINUTE;
}

function isWithinZones(series: Dating[]): boolean {
  return series[series.length - 1].date - series[0].date <= MAX_HOURS * HOUR + SECOND;
}

function mostInOne(series: Dating[], places: 'custodians' | 'folders'): number {
  const held = Map.groupBy(
    series.flatMap((dating) => dating[places]),
    (place) => place,
  );
  return held.values().reduce((most, { length }) => Math.max(most, length), 0);
}

/** A wrong clock shifts a whole export. One plain case shows it between two mailboxes, and several for one of them. */
function learnShifts(allSeries: Dating[][]): (earlier: Dating, later: Dating) => boolean {
  const between = new Set(
    allSeries
      .filter(isPlainlyOne)
      .flatMap(pairsOf)
      .flatMap((pair) => gapsOf(...pair)),
  );
  const sightings = allSeries
    .filter((series) => couldBeOne(series) && !looksTimed(series))
    .flatMap(pairsOf)
    .flatMap(([earlier, later]) => clocksOf(earlier, later).map((clock) => ({ clock, ...earlier })));
  const clocks = new Set<string>();
  for (const [clock, seen] of Map.groupBy(sightings, (sighting) => sighting.clock)) {
    const titles = new Set(seen.map(({ title }) => title));
    const minutes = new Set(seen.map(({ date }) => Math.floor((date % HOUR) / MINUTE)));
    if (Math.min(titles.size, minutes.size) >= WITNESSES) clocks.add(clock);
  }
  return (earlier, later) =>
    gapsOf(earlier, later).some((gap) => between.has(gap)) ||
    clocksOf(earlier, later).some((clock) => clocks.has(clock));
}

function pairsOf(series: Dating[]): [Dating, Dating][] {
  return series.flatMap((later, at) =>
    series.slice(0, at).map((earlier): [Dating, Dating] => [earlier, later]),
  );
}

function hoursBetween(from: Dating, to: Dating): number {
  return Math.round((to.date - from.date) / HOUR);
}

/** That one mailbox is so far ahead of another. */
function gapsOf(earlier: Dating, later: Dating): string[] {
  const hours = hoursBetween(earlier, later);
  return earlier.custodians.flatMap((first) =>
    later.custodians.map((second) => JSON.stringify([first, second, hours])),
  );
}

/** That some of a custodian's mail is so far behind, or ahead of, its copies. */
function clocksOf(earlier: Dating, later: Dating): string[] {
  const hours = hoursBetween(earlier, later);
  return [
    ...earlier.custodians.map((custodian) => `${-hours} ${custodian}`),
    ...later.custodians.map((custodian) => `${hours} ${custodian}`),
  ];
}
