import type { Filter } from '../../app/protocol/filter.ts';
import type { MapScene, MapValues, Shading } from '../../app/protocol/map.ts';
import {
  CATEGORY_COLOURS,
  categoryColour,
  NEUTRAL,
  rampColour,
  type Scheme,
} from '../../app/drawing/palette.ts';
import { formatDate, formatMonth, formatNumber, formatPercent } from '../ui/format.ts';

export type ColourBy = 'cluster' | Shading;

/** Sorts the documents of a scene into a few classes, which are the entries of the legend. */
export interface Colouring {
  by: ColourBy;
  /** `filter` finds the class's documents, where one can. */
  classes: { name: string; colour: string; filter?: Filter }[];
  classOf: Int32Array;
}

const BANDS = 6;
const SAMPLE = 5000;
const DAY = 86_400_000;

const WITHOUT: Record<Shading, string> = {
  label: 'No label',
  prediction: 'No prediction',
  confidence: 'No prediction',
  date: 'No date',
};

/** Bands begin at values that read well. */
interface Scale {
  round: (value: number) => number;
  format: (value: number) => string;
}

const DAYS: Scale = { round: (time) => Math.floor(time / DAY) * DAY, format: formatDate };
const MONTHS: Scale = { round: (time) => new Date(DAYS.round(time)).setUTCDate(1), format: formatMonth };
const YEARS: Scale = {
  round: (time) => new Date(MONTHS.round(time)).setUTCMonth(0),
  format: (time) => String(new Date(time).getUTCFullYear()),
};
const PERCENT: Scale = { round: (share) => Math.floor(share * 100) / 100, format: formatPercent };
const NUMBERS: Scale = { round: (value) => Number(value.toPrecision(3)), format: formatNumber };

/** A class is a cluster id. The map itself names these. */
export function colourByCluster(
  { clusters, subclusters, documents }: MapScene,
  colourOf: (cluster: number) => string,
): Colouring {
  const count = Math.max(...clusters.map(({ id }) => id)) + 1;
  return {
    by: 'cluster',
    classes: Array.from({ length: count }, (_, id) => ({ name: '', colour: colourOf(id) })),
    classOf: documents.subcluster.map((subcluster) => subclusters[subcluster].cluster),
  };
}

/** The last class holds the documents that have no value. `labels` are all that the project has. */
export function colourByValues(
  by: Shading,
  { values, categories }: MapValues,
  labels: string[],
  scheme: Scheme,
): Colouring {
  const { classes, classify } =
    categories.length > 0
      ? categoryClasses(
          by,
          categories.map(({ value }) => value),
          labels,
          scheme,
        )
      : bandClasses(by, values, scheme);
  return {
    by,
    classes: [
      ...classes,
      { name: WITHOUT[by], colour: NEUTRAL[scheme], filter: by === 'label' ? { label: null } : undefined },
    ],
    classOf: Int32Array.from(values, (value) => (Number.isNaN(value) ? classes.length : classify(value))),
  };
}

interface Classes extends Pick<Colouring, 'classes'> {
  classify: (value: number) => number;
}

/** Colours must not repeat here, so the rarest categories share the last. */
function categoryClasses(by: Shading, categories: string[], labels: string[], scheme: Scheme): Classes {
  const names = categories.slice(0, CATEGORY_COLOURS);
  const last = CATEGORY_COLOURS - 1;
  if (categories.length > names.length) names[last] = `${formatNumber(categories.length - last)} others`;
  // Where there are colours enough, a label keeps its own as counts change, and as a prediction.
  const all = [...new Set([...labels, ...categories])].sort();
  const order = all.length <= CATEGORY_COLOURS ? all : names;
  return {
    classes: names.map((name, index) => ({
      name,
      colour: categoryColour(order.indexOf(name), scheme),
      filter: name === categories[index] ? { [by]: name } : undefined,
    })),
    classify: (value) => Math.min(value, last),
  };
}

/** Bands of about equal numbers of documents, so that one stray date does not use up the ramp. */
function bandClasses(by: Shading, values: Float64Array, scheme: Scheme): Classes {
  const sample = values
    .filter((value) => !Number.isNaN(value))
    .slice(0, SAMPLE)
    .sort();
  if (sample.length === 0) return { classes: [], classify: () => 0 };
  const quantiles = Array.from(
    { length: BANDS - 1 },
    (_, band) => sample[Math.floor(((band + 1) * sample.length) / BANDS)],
  );
  const { round, format } = scaleFor(by, quantiles[BANDS - 2] - quantiles[0]);
  const cuts = [...new Set(quantiles.map(round))];
  const [below, from] = by === 'date' ? ['Before', 'From'] : ['Under', 'From'];
  const names = [`${below} ${format(cuts[0])}`, ...cuts.map((cut) => `${from} ${format(cut)}`)];
  return {
    classes: names.map((name, band) => ({ name, colour: rampColour(band / cuts.length, scheme) })),
    classify: (value) => cuts.findLastIndex((cut) => value >= cut) + 1,
  };
}

function scaleFor(by: Shading, span: number): Scale {
  if (by !== 'date') return by === 'confidence' ? PERCENT : NUMBERS;
  if (span > 5 * 365 * DAY) return YEARS;
  return span > 150 * DAY ? MONTHS : DAYS;
}
