// VACUUM builds its copy in memory or in the system's temporary folder, and a corpus belongs in neither.

import { writeFileSync } from 'node:fs';
import { SkeinError } from '../protocol/errors.ts';
import { connect, sqlitePath } from './connect.ts';
import { deleteFile, IN_MEMORY } from './file.ts';
import type { Project } from './project.ts';

const ALL_PAGES = 2 ** 31 - 1;

class WrittenMeanwhile extends Error {}

/** Rewrites the file and empties its journal, so that no old copy of a page is left in either. */
export async function rewriteFile(project: Project): Promise<void> {
  if (project.path === IN_MEMORY) return;
  const copy = `${project.path}-rewrite`;
  try {
    while (!(await rewriteThrough(project, copy)));
  } finally {
    deleteFile(copy);
  }
  if (project.row<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy)
    throw new SkeinError(
      'project',
      `Another program is reading ${project.path}, so the removed documents are not yet erased from it; close that program, and open the project again.`,
    );
}

/** Copies the live rows out, and then back over the file in one transaction. False if another writer came between. */
async function rewriteThrough(project: Project, copy: string): Promise<boolean> {
  const version = (): unknown => project.value('PRAGMA data_version');
  // Waits for any other writer.
  const before = project.write([], version);
  deleteFile(copy);
  writeFileSync(copy, '', { mode: 0o600 });
  project.run('VACUUM INTO ?', sqlitePath(copy));
  const source = connect(copy, { readonly: true });
  try {
    // The backup holds the write lock from before its first report. It copies no page if it cannot get it.
    const { totalPages } = await source.backup(sqlitePath(project.path), {
      progress: () => {
        if (version() !== before) throw new WrittenMeanwhile();
        return ALL_PAGES;
      },
    });
    return totalPages > 0;
  } catch (error) {
    if (error instanceof WrittenMeanwhile) return false;
    throw error;
  } finally {
    source.close();
  }
}
