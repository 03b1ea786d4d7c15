import { hash } from 'node:crypto';
import { FileReaders } from '../../corpus/attachments/file-readers.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { readFileContent } from '../../store/attachments/contents.ts';
import { describeFile, nameOfFile } from '../../store/attachments/extractions.ts';
import { findArchiveOf } from '../../store/attachments/members.ts';
import type { Project } from '../../store/project.ts';

/** By the hash of each member. */
type Unpacked = Map<string, Uint8Array>;

/** The bytes of any file. A member is unpacked from its archive in a capped process. */
export class FileContents {
  readonly #project: Project;
  readonly #readers: FileReaders;
  /** Members are mostly wanted one after another. */
  #last: { archive: number; unpacked: Promise<Unpacked> } | undefined;

  constructor(project: Project, readers: FileReaders) {
    this.#project = project;
    this.#readers = readers;
  }

  async read(file: number): Promise<Uint8Array> {
    const bytes = readFileContent(this.#project, file) ?? (await this.#readMember(file));
    if (!bytes) throw new SkeinError('input', 'That file is no longer in the project.');
    return bytes;
  }

  async #readMember(file: number): Promise<Uint8Array | undefined> {
    const archive = findArchiveOf(this.#project, file);
    const sha256 = describeFile(this.#project, file)?.sha256;
    if (archive === undefined || sha256 === undefined) return undefined;
    if (this.#last?.archive !== archive) {
      const unpacked = this.#unpack(archive);
      this.#last = { archive, unpacked };
    }
    const bytes = (await this.#last.unpacked).get(sha256);
    if (!bytes) throw new SkeinError('input', 'That file could not be unpacked from its archive.');
    return bytes;
  }

  async #unpack(archive: number): Promise<Unpacked> {
    const name = nameOfFile(this.#project, archive);
    const { members = [] } = await this.#readers.extract({ name, bytes: await this.read(archive) });
    return new Map(members.map(({ bytes }) => [hash('sha256', bytes), bytes]));
  }
}

/** For one file. Use `FileContents` for many. */
export async function loadFile(project: Project, file: number): Promise<Uint8Array> {
  await using readers = new FileReaders(1);
  return await new FileContents(project, readers).read(file);
}
