import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toPieces } from '../../../renderer/ui/pieces.ts';

const spans = fc.array(
  fc.tuple(fc.nat(40), fc.nat(12)).map(([start, length]) => ({ start, end: start + length, kind: 'quote' })),
);

it('keeps every character, and marks exactly those inside a span', () => {
  fc.assert(
    fc.property(fc.string({ maxLength: 40 }), spans, spans, (text, matches, removed) => {
      const covers = (list: typeof matches, at: number) =>
        list.some(({ start, end }) => start <= at && at < end);
      const marked = toPieces(text, matches, removed).flatMap((piece) =>
        piece.text.split('').map((character) => [character, piece.matched, piece.removedAs === 'quote']),
      );
      expect(marked).toEqual(
        text.split('').map((character, at) => [character, covers(matches, at), covers(removed, at)]),
      );
    }),
    { seed: 1 },
  );
});
