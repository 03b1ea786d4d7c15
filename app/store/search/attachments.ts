// Which documents carry the files that a search asks for. A member of an archive has a row like any attachment.

import type { Project } from '../project.ts';

/** For a row of `attachments` beside its row of `documents`: the file is the document itself. */
export const IS_LOOSE_FILE = "(kind != 'mail' AND attachments.parent IS NULL)";

/** In the order of the files. */
export function documentsOfFiles(project: Project, files: number[]): number[] {
  return project.column(
    `SELECT document FROM json_each(?) found CROSS JOIN attachments ON file = found.value
     WHERE NOT (SELECT ${IS_LOOSE_FILE} FROM documents WHERE id = document) ORDER BY found.key, document`,
    JSON.stringify(files),
  );
}

/** A loose document's own file is not attached to it. */
export function documentsWithAttachments(project: Project): number[] {
  return project.column(
    `SELECT id FROM documents WHERE kind = 'mail' AND id IN (SELECT document FROM attachments)`,
  );
}

/** By content or by name. The extensions are in lower case, and may hold `*` and `?`. */
export function documentsWithFileType(project: Project, extensions: string[]): number[] {
  const fits = extensions.map(() => `type GLOB ? OR lower(rtrim(name, ' .')) GLOB '*.' || ?`);
  return project.column(
    `SELECT document FROM attachments LEFT JOIN files ON files.id = file WHERE ${fits.join(' OR ')}`,
    ...extensions.flatMap((extension) => [extension, extension]),
  );
}
