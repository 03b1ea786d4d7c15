import { SkeinError } from '../../protocol/errors.ts';
import { FREE_ARCHIVE_BYTES, MAX_ARCHIVE_EXPANSION, MAX_ARCHIVE_NESTING } from '../../protocol/limits.ts';
import type { Entry } from '../../protocol/records.ts';
import { type Member, packingOf } from './archive.ts';
import { type Chunks, type Content, streamedContent } from './content.ts';
import { failure } from './faults.ts';
import { gunzip } from './gzip.ts';
import { randomAccess } from './random-access.ts';

type Unpacked = AsyncIterable<Content | Entry>;

/** How many more bytes may come out of one file on disk, at all depths together. */
interface Budget {
  left: number;
}

/** Looks at a zip before it is read, and may keep some of its members for itself. */
export interface ZipSurvey {
  surveyZip(zip: string, members: Member[]): Promise<void>;
  names(path: string): boolean;
}

type Walk = Budget & { survey?: ZipSurvey };

/** The file itself, or the files inside it. Each is released when the next is asked for. */
export function unpack(file: Content, survey?: ZipSurvey): Unpacked {
  const size = file.disk?.size ?? file.head.length;
  return unpackAt(file, 0, { left: Math.max(FREE_ARCHIVE_BYTES, size * MAX_ARCHIVE_EXPANSION), survey });
}

async function* unpackAt(content: Content, depth: number, budget: Walk): Unpacked {
  const packing = packingOf(content.head);
  try {
    if (packing === undefined) {
      yield content;
    } else if (depth === MAX_ARCHIVE_NESTING) {
      throw new SkeinError('limit', `Archives are nested more than ${MAX_ARCHIVE_NESTING} deep.`);
    } else if (packing === 'gzip' || packing === 'xz' || packing === 'bzip2') {
      const again =
        packing === 'gzip'
          ? (): Chunks => gunzip(content.chunks())
          : (await import('./seven-zip.ts')).decompress.bind(null, content, packing);
      yield* unpackAt(await streamedContent(content, charged(again(), budget), again), depth + 1, budget);
    } else if (packing === '7z') {
      const { sevenZipMembers } = await import('./seven-zip.ts');
      const members = sevenZipMembers(content, (chunks) => charged(chunks, budget));
      yield* unpackMembers(content, members, depth, budget);
    } else if (packing === 'tar') {
      const { tarMembers } = await import('./tar.ts');
      yield* unpackMembers(content, tarMembers(content), depth, budget);
    } else {
      yield* unpackZip(content, depth, budget);
    }
  } catch (error) {
    yield failure(content.path, error, 'rest of the archive');
  } finally {
    await content.release();
  }
}

async function* unpackZip(zip: Content, depth: number, budget: Walk): Unpacked {
  const { zipMembers } = await import('./zip.ts');
  const file = await randomAccess(zip, 'A zip');
  try {
    const members = await zipMembers(file);
    if (members) {
      await budget.survey?.surveyZip(
        zip.path,
        members.map((member) => ({ ...member, again: () => charged(member.again(), budget) })),
      );
      const chargedMembers = members
        .filter(({ name }) => !budget.survey?.names(`${zip.path}!/${name}`))
        .map((member) => ({ ...member, first: charged(member.first, budget) }));
      yield* unpackMembers(zip, chargedMembers, depth, budget);
    } else {
      yield zip;
    }
  } finally {
    file.close();
  }
}

async function* unpackMembers(
  archive: Content,
  members: AsyncIterable<Member> | Member[],
  depth: number,
  budget: Walk,
): Unpacked {
  const uses = new Map<string, number>();
  const byName = Array.isArray(members) ? new Map(members.map((member) => [member.name, member])) : undefined;
  const otherMember = (name: string): Chunks | undefined => {
    const member = byName?.get(name);
    return member && charged(member.again(), budget);
  };
  for await (const { name, first, again } of members) {
    if (budget.left < 0) throw expandsTooFar();
    // Some programs for Windows write its separator.
    const names = name.split(/[\\/]/).filter((part) => part !== '' && part !== '.');
    const inner = names.join('/');
    const use = (uses.get(inner) ?? 0) + 1;
    uses.set(inner, use);
    const path = `${archive.path}!/${inner}${use > 1 ? ` (${use})` : ''}`;
    const content = await streamedContent({ path, trail: [...archive.trail, ...names] }, first, again);
    if (byName) content.otherMember = otherMember;
    yield* unpackAt(content, depth + 1, budget);
  }
  if (uses.size === 0) yield { type: 'skipped', source: archive.path, reason: 'The archive holds no files.' };
}

async function* charged(chunks: Chunks, budget: Budget): Chunks {
  for await (const chunk of chunks) {
    budget.left -= chunk.length;
    if (budget.left < 0) throw expandsTooFar();
    yield chunk;
  }
}

function expandsTooFar(): SkeinError {
  return new SkeinError('limit', `The archive expands to more than ${MAX_ARCHIVE_EXPANSION} times its size.`);
}
