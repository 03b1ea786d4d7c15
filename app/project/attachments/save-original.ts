import { resolve } from 'node:path';
import { safeFileName } from '../../paths/file-name.ts';
import { checkWritable, writeWhole } from '../../export/output.ts';
import type { Original } from '../../protocol/attachment-views.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { readAttachment } from '../../store/attachments/views.ts';
import type { Project } from '../../store/project.ts';
import { documentFile } from '../exporting/document-file.ts';
import { refuseOwnFile } from '../exporting/own-files.ts';
import { loadFile } from './content.ts';

function findFile(project: Project, attachment: number): { name: string; file: number } {
  const { name, file } = readAttachment(project, attachment);
  if (file === null) throw new SkeinError('input', `The project has only the name of “${name}”.`);
  return { name, file };
}

export function suggestFileName(project: Project, original: Original): string {
  if ('document' in original) return documentFile(project, original.document).name;
  return safeFileName(findFile(project, original.attachment).name.replace(/^.*[\\/](?=.)/s, ''));
}

/** Says where what was saved is not as received. */
export async function saveOriginal(project: Project, original: Original, out: string): Promise<string[]> {
  const path = resolve(out);
  checkWritable(path);
  await refuseOwnFile(project, path);
  const { bytes, warnings } =
    'document' in original
      ? documentFile(project, original.document)
      : { bytes: await loadFile(project, findFile(project, original.attachment).file), warnings: [] };
  await writeWhole(path, [bytes]);
  return warnings;
}
