import { buffer } from 'node:stream/consumers';
import type { NamedFile } from '../../../protocol/attachments.ts';
import { isCompoundFile } from '../../mail/outlook/signatures.ts';
import { memoryAccess } from '../../sources/random-access.ts';
import { listZip, type ZipMember } from '../../sources/zip.ts';
import { withoutLogos } from './picture.ts';
import { checkUnpackedSize, damaged } from './reading.ts';

export async function listParts(bytes: Buffer): Promise<Map<string, ZipMember>> {
  const members = await listZip(memoryAccess(bytes)).catch(() => Promise.reject(damaged()));
  return new Map(members.map((member) => [member.name, member]));
}

const PICTURE = /(?:^|\/)(?:Pictures|media)\/.*\.(?:png|jpe?g|tiff?|gif|bmp|webp)$/i;

/** The parts of an Office file that is a zip. */
export class ZipParts {
  readonly #parts: Map<string, ZipMember>;

  private constructor(parts: Map<string, ZipMember>) {
    this.#parts = parts;
  }

  static async open(bytes: Buffer): Promise<ZipParts> {
    const parts = await listParts(bytes);
    checkUnpackedSize(parts.values().reduce((sum, { size }) => sum + size, 0));
    return new ZipParts(parts);
  }

  /** With `slide2` before `slide10`. */
  names(pattern: RegExp): string[] {
    const names = [...this.#parts.keys()].filter((name) => pattern.test(name));
    return names.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  }

  async bytes(name: string): Promise<Buffer> {
    const part = this.#parts.get(name);
    if (!part) throw damaged();
    return buffer(part.again());
  }

  /** Empty where there is no such part. */
  async xml(name: string): Promise<string> {
    if (!this.#parts.has(name)) return '';
    const bytes = await this.bytes(name);
    return new TextDecoder({ 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]] ?? 'utf-8').decode(bytes);
  }

  /** The embedded files, and the pictures that may be pasted scans. */
  async files(embedded: RegExp): Promise<NamedFile[]> {
    return [...(await this.#files(embedded)), ...withoutLogos(await this.#files(PICTURE))];
  }

  async #files(pattern: RegExp): Promise<NamedFile[]> {
    const files: NamedFile[] = [];
    for (const part of this.names(pattern)) {
      const [name, bytes] = [part.slice(part.lastIndexOf('/') + 1), await this.bytes(part)];
      files.push(
        ...(isCompoundFile(bytes) ? (await import('./ole.ts')).unwrapObject(bytes, name) : [{ name, bytes }]),
      );
    }
    return files;
  }
}
