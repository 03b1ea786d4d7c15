import type { Forecast, ForecastErrors } from '../protocol/forecasts.ts';
import { formatCount } from './format.ts';

type Step = Pick<Forecast, 'step' | 'dated'>;

const DAY_MS = 86_400_000;
const AMOUNT = new Intl.NumberFormat('en-GB', {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 1,
  roundingPriority: 'morePrecision',
});
const MOST_DECIMALS = 12;

/** As an import reads it: `61`, `2020-05-13` or `2020-05-13 14:00`. */
export function formatStep({ step, dated }: Step): string {
  if (!dated) return String(step);
  const moment = new Date(Math.round(step * DAY_MS)).toISOString();
  return moment
    .slice(0, 19)
    .replace('T', ' ')
    .replace(/:00$/, '')
    .replace(/ 00:00$/, '');
}

/** For a sentence. */
export function nameStep(step: Step): string {
  return step.dated ? formatStep(step) : `step ${formatStep(step)}`;
}

export function formatAmount(amount: number): string {
  return AMOUNT.format(amount);
}

/** Writes the numbers of a forecast with the decimals that the width of its range gives a meaning. */
export function formatterFor({ low, high }: Pick<Forecast, 'low' | 'high'>): (value: number) => string {
  const decimals = high > low ? 1 - Math.floor(Math.log10(high - low)) : 2;
  const maximumFractionDigits = Math.max(0, Math.min(MOST_DECIMALS, decimals));
  return (value) => value.toLocaleString('en-GB', { maximumFractionDigits, signDisplay: 'negative' });
}

export function formatRange(forecast: Pick<Forecast, 'low' | 'high'>): string {
  return [forecast.low, forecast.high].map(formatterFor(forecast)).join(' to ');
}

export function describeErrors({ steps, meanError, lastValueError }: ForecastErrors): string {
  const when = steps === 1 ? 'step' : formatCount(steps, 'step');
  return `Over the last ${when}, a forecast was off by ${formatAmount(meanError)} on average, in the series’ own units. Repeating the last value was off by ${formatAmount(lastValueError)}.`;
}
