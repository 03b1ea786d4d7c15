// Messages that one sender wrote to one pattern.

import type { Subject } from '../cleaning/subjects.ts';

const CALENDAR =
  /^(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?|(?:mon|tues|wednes|thurs|fri|satur|sun)day)$/;
const PATTERN_WORDS = 2;

/** The first words of a subject besides numbers and dates, which the issues of a series share. */
function patternOf(topic: string): string {
  return (topic.match(/\p{L}{2,}/gu) ?? [])
    .filter((word) => !CALENDAR.test(word))
    .slice(0, PATTERN_WORDS)
    .join(' ');
}

/** Gives the messages whose subjects start like a message's own. One without a subject is alone. */
export function findSeries<Mail extends { subject: Subject }>(mails: Mail[]): (mail: Mail) => Mail[] {
  const patterns = Map.groupBy(mails, (mail) => patternOf(mail.subject.topic) || mail);
  const series = new Map([...patterns.values()].flatMap((alike) => alike.map((mail) => [mail, alike])));
  return (mail) => series.get(mail) ?? [mail];
}

const SAMPLE = 12;
const OPENING_LENGTH = 2000;
/** Of a text's words, those that half of the series has. */
const FIXED_SHARE = 0.7;

/** Whether the texts are one form with a few words filled in, by a sample of them. */
export function isTemplated(series: { readText(): string }[]): boolean {
  const step = Math.ceil(series.length / SAMPLE);
  const texts = series
    .filter((_, at) => at % step === 0)
    .map(
      (mail) =>
        new Set(
          mail
            .readText()
            .slice(0, OPENING_LENGTH)
            .match(/\p{L}{2,}/gu),
        ),
    );
  const words = texts.flatMap((text) => [...text]);
  const fixed = words.filter((word) => texts.filter((text) => text.has(word)).length >= texts.length / 2);
  return words.length > 0 && fixed.length >= FIXED_SHARE * words.length;
}
