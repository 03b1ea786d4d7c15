// What the analyst can do with a source that the ledger lists.

import { existsSync } from 'node:fs';
import { absolutePath } from '../../paths/spelling.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { type ImportRequest, importRequest } from '../../protocol/importing.ts';
import { isInside } from '../../requests/importing.ts';
import type { Losses, RereadRequest } from '../../protocol/sources.ts';
import { listLatestImports } from '../../store/importing/ledger.ts';
import type { Project } from '../../store/project.ts';
import { countLosses, findDocumentsOnlyIn } from '../../store/importing/source-removal.ts';
import { listEarlierVersions, listSourcesOf, type StoredSource } from '../../store/importing/sources.ts';
import { lastImportOf, listOf, PATH_LISTS, withEarlierSettings } from './mappings.ts';

/** `source` is a path, or the ledger's name for what came from no file. */
export function locateSource(project: Project, source: string): { path: string; files: StoredSource[] } {
  for (const path of [source, absolutePath(source)]) {
    const files = listSourcesOf(project, path);
    if (files.length > 0) return { path, files };
  }
  throw new SkeinError('input', `The ledger lists no source ${absolutePath(source)}.`);
}

export function withVersions(project: Project, files: StoredSource[]): number[] {
  return files.flatMap(({ id }) => [id, ...listEarlierVersions(project, id)]);
}

export function lossesOf(project: Project, source: string): Losses {
  const { files } = locateSource(project, source);
  return countLosses(project, findDocumentsOnlyIn(project, withVersions(project, files)));
}

/** The import that reads the source as it was last read, but for the settings given. */
export function requestToReread(project: Project, { source, ...settings }: RereadRequest): ImportRequest {
  const { path } = locateSource(project, source);
  const imports = listLatestImports(project);
  const last = lastImportOf(imports, path);
  if (!last)
    throw new SkeinError('input', `${path} was not imported as a whole, so it cannot be read again.`);
  if (!existsSync(path))
    throw new SkeinError(
      'input',
      `There is no file or folder at ${path}; if it was moved, import it from its new place.`,
    );
  const { labelFrom, cpc, fromYear, toYear } = last;
  const tables = settings.tables?.map((table) => ({ ...table, path: absolutePath(table.path) }));
  const request = importRequest.parse({ ...settings, tables, labelFrom, cpc, fromYear, toYear });
  for (const list of PATH_LISTS) request[list] = last[list].filter((other) => isInside(other, path));
  const own = request[listOf(last, path)];
  if (!own.includes(path)) own.push(path);
  const { tables: earlier = [] } = withEarlierSettings(request, imports, true);
  // With an entry of its own, the source inherits nothing further.
  return {
    ...request,
    tables: earlier.some((table) => table.path === path) ? earlier : [{ path }, ...earlier],
  };
}
