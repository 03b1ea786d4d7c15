// What a process of `FileReaders` can be asked. Each call loads only its own libraries.
import type { Extraction, NamedFile } from '../../protocol/attachments.ts';

export async function extract(file: NamedFile): Promise<Extraction> {
  return (await import('./extract.ts')).extractFile(file);
}
