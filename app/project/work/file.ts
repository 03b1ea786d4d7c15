import { hash } from 'node:crypto';
import { open, readFile, stat } from 'node:fs/promises';
import { z } from 'zod';
import { SkeinError } from '../../protocol/errors.ts';
import type { StoredNode } from '../../protocol/filter.ts';
import { WORK_KINDS, WORK_SIGNATURE } from '../../protocol/work.ts';

const FORMAT = 1;
const SIGNATURE_BYTES = 256;

const content = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('tag'), tag: z.string().regex(/^[^;]{1,100}$/) }),
  z.object({ kind: z.literal('decision'), tag: z.string().regex(/^[^;]{1,100}$/) }),
  z.object({ kind: z.literal('note'), note: z.string().min(1) }),
  z.object({ kind: z.literal('label'), label: z.string().nullable() }),
  z.object({
    kind: z.literal('finding'),
    file: z.string().nullable(),
    start: z.int().nonnegative(),
    passage: z.object({ length: z.int().nonnegative(), sum: z.int(), hash: z.string() }),
    note: z.string(),
    date: z.string().nullable(),
  }),
  z.object({
    kind: z.literal('search'),
    name: z.string().min(1),
    /** People are hashed, and documents are positions in `documents`. */
    root: z.custom<StoredNode>((value) => typeof value === 'object' && value !== null),
    renamedTags: z.array(z.object({ was: z.string(), is: z.string() })).optional(),
  }),
]);
export type FileContent = z.output<typeof content>;

const item = z
  .object({
    kind: z.enum(WORK_KINDS),
    /** A position in `documents`. */
    document: z.int().nonnegative().nullable(),
    slot: z.string(),
    content: content.nullable(),
    by: z.string().nullable(),
    at: z.iso.datetime().nullable(),
    history: z.array(z.string()).min(1),
  })
  .refine(
    ({ kind, document, content }) =>
      (content?.kind ?? kind) === kind && (document === null) === (kind === 'search'),
  );
export type FileItem = z.output<typeof item>;

const workFile = z
  .object({
    by: z.string(),
    at: z.iso.datetime(),
    warning: z.string().optional(),
    documents: z.array(
      z.object({
        id: z.string().optional(),
        fingerprints: z.array(z.string()),
        hashes: z.object({ title: z.string(), text: z.string(), files: z.string() }),
      }),
    ),
    work: z.array(item),
  })
  .refine(({ documents, work }) => work.every(({ document }) => (document ?? -1) < documents.length));
export type WorkFile = z.output<typeof workFile>;

const checksum = (body: object): string => hash('sha256', JSON.stringify(body));

export function workFileText(body: WorkFile): string {
  return `${JSON.stringify({ skeinWork: FORMAT, sha256: checksum(body), ...body })}\n`;
}

/** False for what cannot be read, which an import of sources then explains. */
export async function isWorkFile(path: string): Promise<boolean> {
  try {
    if (!(await stat(path)).isFile()) return false;
    await using file = await open(path);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(SIGNATURE_BYTES));
    return WORK_SIGNATURE.test(buffer.toString('latin1', 0, bytesRead));
  } catch {
    return false;
  }
}

export async function readWorkFile(path: string): Promise<WorkFile> {
  const refuse = (problem: string): SkeinError =>
    new SkeinError('input', `${path} ${problem} Nothing was merged.`);
  if (!(await isWorkFile(path))) throw refuse('is not a work file that can be read.');
  const damaged = refuse('is a work file that was damaged or edited; ask for it to be exported again.');
  const text = new TextDecoder().decode(await readFile(path));
  if (Number(/\d+/.exec(text.slice(0, SIGNATURE_BYTES))?.[0]) > FORMAT)
    throw refuse('is a work file from a newer Skein; update Skein to import it.');
  const { skeinWork, sha256, ...body } = await Promise.try(
    () => JSON.parse(text) as Record<string, unknown>,
  ).catch(() => Promise.reject(damaged));
  const { data } = workFile.safeParse(body);
  if (!data || skeinWork !== FORMAT || sha256 !== checksum(body)) throw damaged;
  return data;
}
