import { hash } from 'node:crypto';
import { FileReaders } from '../../corpus/attachments/file-readers.ts';
import type { Extraction, NamedFile } from '../../protocol/attachments.ts';
import { MAX_ATTACHMENT_NESTING, MAX_UNPACKED_BYTES, MAX_UNPACKED_FILES } from '../../protocol/limits.ts';
import type { Task } from '../../protocol/progress.ts';
import {
  charsetOfFile,
  describeFile,
  isTried,
  listUntriedFiles,
  nameOfFile,
  saveExtraction,
} from '../../store/attachments/extractions.ts';
import {
  addMemberFile,
  countWithin,
  findTriedFile,
  listMembersAsAttachments,
  type Member,
  saveMembers,
} from '../../store/attachments/members.ts';
import type { Project } from '../../store/project.ts';
import { updateIndex } from '../../store/search/indexing.ts';
import { formatCount } from '../../wording/format.ts';
import { FileContents } from './content.ts';
import { inParallel } from './in-parallel.ts';

const TOO_DEEP = `It lies inside ${MAX_ATTACHMENT_NESTING} other archives, so it was not unpacked.`;
const TOO_MANY = `Its attachment unpacks to more than ${formatCount(MAX_UNPACKED_FILES, 'file')}.`;
const TOO_LARGE = `Its attachment unpacks to more than ${MAX_UNPACKED_BYTES / 2 ** 30} GB.`;

/** The reading of one attachment, with what it has unpacked to so far. */
interface Reading {
  project: Project;
  readers: FileReaders;
  files: number;
  bytes: number;
}

/** Reads each file that has not been tried, and commits as it goes. Only for the holder of the corpus. */
export async function readFiles(project: Project, task: Task): Promise<void> {
  const untried = listUntriedFiles(project);
  if (untried.length > 0) {
    await using readers = new FileReaders();
    const contents = new FileContents(project, readers);
    const read = async (file: number): Promise<void> => {
      if (isTried(project, file)) return;
      const named = {
        name: nameOfFile(project, file),
        charset: charsetOfFile(project, file),
        bytes: await contents.read(file),
      };
      const sha256 = describeFile(project, file)?.sha256 ?? '';
      await readFile({ project, readers, files: 0, bytes: 0 }, named, sha256, []);
    };
    // With more lanes than processes, each has its next file at hand while this one saves.
    await inParallel(untried, readers.size + 2, read, async (done) => {
      updateIndex(project);
      await task.step({ stage: 'Reading attachments', done, total: untried.length });
    });
  }
  // A new message may carry an archive that was read before.
  listMembersAsAttachments(project);
  updateIndex(project);
}

/** An archive is saved after its members, so after a stop it is unpacked again and only its untried members are read. */
async function readFile(
  reading: Reading,
  file: NamedFile,
  sha256: string,
  around: string[],
): Promise<number> {
  const { project, readers } = reading;
  const known = findTriedFile(project, sha256);
  if (known !== undefined) return known;

  const { members: packed = [], ...extraction } = await readers.extract(file);
  let refusal = packed.length > 0 ? chargeFor(reading, packed, around.length) : undefined;
  const members = refusal ? [] : await readMembers(reading, packed, [...around, sha256]);
  // Members that were known, or alike, were not unpacked and charged, but each will get its row.
  if (members.length > 0 && countWithin(project, members, MAX_UNPACKED_FILES) > MAX_UNPACKED_FILES)
    refusal = TOO_MANY;

  return project.write([], () => {
    const id = addMemberFile(project, sha256, file.bytes.length);
    if (isTried(project, id)) return id;
    const refused: Partial<Extraction> = refusal ? { outcome: 'failed', reason: refusal } : {};
    saveExtraction(project, id, { ...extraction, ...refused });
    if (!refusal) saveMembers(project, id, members);
    return id;
  });
}

/** Says why not, if the attachment cannot afford these members. */
function chargeFor(reading: Reading, members: NamedFile[], depth: number): string | undefined {
  const files = reading.files + members.length;
  const bytes = members.reduce((sum, member) => sum + member.bytes.length, reading.bytes);
  if (depth >= MAX_ATTACHMENT_NESTING) return TOO_DEEP;
  if (files > MAX_UNPACKED_FILES) return TOO_MANY;
  if (bytes > MAX_UNPACKED_BYTES) return TOO_LARGE;
  Object.assign(reading, { files, bytes });
  return undefined;
}

function readMembers(reading: Reading, members: NamedFile[], around: string[]): Promise<Member[]> {
  const files = new Map<string, Promise<number>>();
  return Promise.all(
    members.flatMap((member) => {
      const { name } = member;
      const sha256 = hash('sha256', member.bytes);
      // An archive can be made to hold itself.
      if (around.includes(sha256)) return [];
      const file = files.get(sha256) ?? readFile(reading, member, sha256, around);
      files.set(sha256, file);
      return [file.then((id) => ({ name, file: id }))];
    }),
  );
}
