// PLANC's factors under MPI: 64-bit floats, one whole column after another, with no header.

import { existsSync, statSync } from 'node:fs';
import { open, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type DenseMatrix, zeros } from '../../numeric/dense.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { PLANC_FILES, type PlancManifest, plancManifest } from '../../protocol/planc.ts';
import { formatCount } from '../../wording/format.ts';

const HEAD_BYTES = 4096;
/** PLANC's HALS leaves 1e-17 in place of zero, and its pivoting a rounding error of either sign. */
const ZERO_WITHIN = 1e-12;

/** Numbers as text have no control characters but white space. */
export async function isBinary(path: string): Promise<boolean> {
  await using file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES));
  return buffer.subarray(0, bytesRead).some((byte) => byte < 9 || (byte > 13 && byte < 32));
}

/** The manifest beside a factor, if there is one. */
export async function readManifest(factor: string): Promise<PlancManifest | undefined> {
  const path = join(dirname(factor), PLANC_FILES.manifest);
  if (!existsSync(path)) return undefined;
  try {
    return plancManifest.parse(JSON.parse(await readFile(path, 'utf8')));
  } catch (error) {
    throw new SkeinError('input', `${path} is damaged; copy it again, or delete it.`, { cause: error });
  }
}

/** From the size of the file, so that one export serves any k. */
export function countTopics(path: string, rows: number, noun: string): number {
  const { size } = statSync(path);
  const topics = size / (rows * Float64Array.BYTES_PER_ELEMENT);
  if (topics > 0 && Number.isInteger(topics)) return topics;
  throw new SkeinError(
    'input',
    `${path} has ${formatCount(size, 'byte')}, which is no whole number of topics for ${formatCount(rows)} ${noun}: it is cut short, or is not this factor.`,
  );
}

export async function readBinaryFactor(path: string, rows: number, columns: number): Promise<DenseMatrix> {
  const factor = zeros(rows, columns);
  const numbers = new Float64Array(rows);
  await using file = await open(path);
  for (let column = 0; column < columns; column++) {
    const { bytesRead } = await file.read(numbers, 0, numbers.byteLength, column * numbers.byteLength);
    if (bytesRead < numbers.byteLength) throw new SkeinError('input', `${path} changed as it was read.`);
    for (let row = 0; row < rows; row++) {
      const value = Math.fround(numbers[row]);
      if (!(value >= -ZERO_WITHIN && value < Infinity))
        throw new SkeinError(
          'input',
          `${path} has ${numbers[row]} in row ${row + 1} of topic ${column + 1}: it is no factor of PLANC’s, or PLANC failed.`,
        );
      if (value > ZERO_WITHIN) factor.values[row * columns + column] = value;
    }
  }
  return factor;
}
