import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitWellFormed } from '../../../../app/corpus/tables/well-formed-rows.ts';

test('well-formed rows split as the CSV parser splits them, and the rest is left to it', () => {
  const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 5 });
  const anything = textOf('a', 'é', ' ', '\u00a0', '\0', '\\', '"', ',', '\t', '\n');
  const cell = fc.oneof(
    textOf('a', 'é', ' ', '\0'),
    anything.map((text) => `"${text.replaceAll('"', '""')}"`),
  );
  const rows = fc.array(fc.array(cell, { minLength: 1, maxLength: 4 }), { maxLength: 4 });
  const trimmed = (cells: string[]) => cells.map((text) => text.trim());
  fc.assert(
    fc.property(rows, anything, fc.constantFrom(',', '\t'), (sound, rest, delimiter) => {
      const start = sound.map((cells) => `${cells.join(delimiter)}\n`).join('');
      const text = `${start}${rest}\n`;
      const found = [];
      let line = 0;
      const end = splitWellFormed(text, delimiter, (cells, lines) =>
        found.push([trimmed(cells), (line += lines)]),
      );
      expect(end).toBeGreaterThanOrEqual(start.length);
      const options = { delimiter, record_delimiter: '\n', trim: true, relax_column_count: true, info: true };
      expect(found).toEqual(
        parse(text.slice(0, end), options).map(({ record, info }) => [trimmed(record), info.lines]),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});
