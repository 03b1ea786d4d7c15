import { findRemoved } from '../../corpus/cleaning/clean.ts';
import { Shingler } from '../../corpus/cleaning/shingles.ts';
import { bracketedIn } from '../../corpus/cleaning/subjects.ts';
import { BagBuilder, type Bags, bagsOf } from '../../corpus/text/bags.ts';
import { hashText } from '../../corpus/text/hashing.ts';
import { withRoom } from '../../corpus/columns.ts';
import type { RemovedSpan } from '../../protocol/documents.ts';
import type { ShingleSegment } from './segments.ts';

export const PASSES_URL = new URL('./passes.ts', import.meta.url).href;

export interface Countable {
  /** What is counted as it is: the title and any claims. */
  heading: string;
  headingWeight: number;
  text: string;
  /** Only mail has them, and only mail is cleaned. */
  shingleFlags?: Uint8Array;
  /** Those of a message's sender and recipients, which the links already stand for. */
  names: string;
}

const shingler = new Shingler();
const { scanner } = shingler;

/** The passes over the text. Each depends on nothing but its batch, so any thread may run it. */
export const PASSES = {
  shingle(messages: { title: string; text: string }[]): Omit<ShingleSegment, 'documents'> {
    const offsets = new Int32Array(messages.length + 1);
    const tags: number[] = [];
    let [hashes, tails] = [new Int32Array(0), new Uint16Array(0)];
    messages.forEach(({ title, text }, index) => {
      const message = shingler.read(text);
      const end = (offsets[index + 1] = offsets[index] + message.hashes.length);
      (hashes = withRoom(hashes, end)).set(message.hashes, offsets[index]);
      (tails = withRoom(tails, end)).set(message.tails, offsets[index]);
      for (const tag of bracketedIn(title)) tags.push(index, hashText(tag));
    });
    const size = offsets[messages.length];
    return {
      offsets,
      tags: Int32Array.from(tags),
      hashes: hashes.slice(0, size),
      tails: tails.slice(0, size),
    };
  },

  /** Each document's spans are JSON, or empty where it has none. */
  count(documents: Countable[]): { spans: string[]; bags: Bags } {
    const bags = new BagBuilder();
    const spans = documents.map(({ heading, headingWeight, text, shingleFlags, names }) => {
      const removed = shingleFlags ? findRemoved(shingler.read(text), shingleFlags) : [];
      bags.add(heading, headingWeight);
      bags.addScanned(shingleFlags ? scanner : scanner.scan(text), removed);
      bags.endDocument(names);
      return removed.length > 0 ? toJson(removed) : '';
    });
    return { spans, bags: bags.build() };
  },

  countFiles(files: { text: string }[]): { bags: Bags; letterShares: number[] } {
    const texts = files.map(({ text }) => text);
    return { bags: bagsOf(texts), letterShares: texts.map(letterShare) };
  },
};

/** Several times as fast as JSON.stringify. */
function toJson(spans: RemovedSpan[]): string {
  return `[${spans.map(({ start, end, kind }) => `{"start":${start},"end":${end},"kind":"${kind}"}`).join()}]`;
}

/** Of letters and digits together: near 1 in prose, near 0 in a grid of numbers, and never 0. */
function letterShare(text: string): number {
  const digits = text.length - text.replace(/\d+/g, '').length;
  const letters = 1 + text.replace(/\P{L}+/gu, '').length;
  return letters / (letters + digits);
}

export type Passes = typeof PASSES;

export function runPass({ pass, batch }: { pass: keyof Passes; batch: never }): unknown {
  return PASSES[pass](batch);
}
