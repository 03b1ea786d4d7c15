import Database from 'better-sqlite3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matcherOf } from '../../../app/query/wildcards.ts';
import { toIndexedText, wordsOf } from '../../../app/query/words.ts';

test('the index finds the same words at the same places as a query does, in any script', () => {
  const database = new Database(':memory:');
  database.exec(`CREATE VIRTUAL TABLE texts USING fts5 (text, tokenize = ascii);
    CREATE VIRTUAL TABLE places USING fts5vocab (texts, instance)`);
  const awkward = fc.constantFrom(..."aZ9_ -'ʼßİ½²ﬃﷺ電ｶﾞกิ\u0301\u00ad\u200b\u3164\u1112\u1161\ufe0f😀𠮷");
  const unit = fc.oneof(awkward, fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }));
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30, size: 'max' }), (text) => {
      database.prepare('REPLACE INTO texts (rowid, text) VALUES (1, ?)').run(toIndexedText(text));
      expect(database.prepare('SELECT term FROM places ORDER BY offset').pluck().all()).toEqual(
        wordsOf(text),
      );
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('spellings of one word fold alike, and other words stay apart', () => {
  expect(wordsOf('Łódź İSTANBUL Ærø STRAẞE ｶﾞ שָׁלוֹם')).toEqual(wordsOf('lodz ıstanbul aero strasse ガ שלום'));
  expect(wordsOf('한글'.normalize('NFD'))).toEqual(['한', '글']);
  expect(new Set(wordsOf('カ ガ ½ 12 कल कुल')).size).toBe(6);
});

test('many stars are matched without backtracking', () => {
  const fits = matcherOf(`${'a*'.repeat(20)}b`);
  expect([fits('a'.repeat(5000)), fits(`${'a'.repeat(20)}b`), fits(`${'a'.repeat(19)}b`)]).toEqual([
    false,
    true,
    false,
  ]);
});
