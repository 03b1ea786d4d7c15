import { possibleReadings, type Readings } from './readings.ts';

const LONGEST_NUMBER = 64;

// Thousands come in threes, or in India in twos before the last three.
const WITH_POINT = /^(?:\d*|[1-9]\d{0,2}(?:[, '’]\d{2,3})*[, '’]\d{3})(?:\.\d*)?(?:e[+-]?\d+)?$/i;
const WITH_COMMA = /^(?:\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d*)?(?:e[+-]?\d+)?$/i;

/** Whether the cell is one of the usual ways to say that there is no value. */
export function isMissing(text: string): boolean {
  return /^(?:|[-–—?.]|#?n\/?a|nan|nat|null|none|\\N)$/i.test(text);
}

/** Reads a number with a decimal `point` and with a decimal `comma`. */
export function numberReadings(text: string): Readings {
  if (/^-?\d{1,15}$/.test(text)) return Number(text);
  if (text.length > LONGEST_NUMBER) return undefined;
  const signed = text
    .normalize('NFKC')
    .replace(/[−–]/g, '-')
    .replace(/ ?[\p{Sc}%] ?/u, '')
    .replace(/^\((.+)\)$/, '-$1')
    .replace(/^(.+)-$/, '-$1');
  const digits = signed.replace(/^[+-]/, '');
  if (!/\d/.test(digits)) return undefined;
  const value = (plain: string): number | undefined => {
    const number = Number(signed.startsWith('-') ? `-${plain}` : plain);
    return Number.isFinite(number) ? number : undefined;
  };
  return possibleReadings({
    point: WITH_POINT.test(digits) ? value(digits.replace(/[, '’]/g, '')) : undefined,
    comma: WITH_COMMA.test(digits) ? value(digits.replace(/[. '’]/g, '').replace(',', '.')) : undefined,
  });
}
