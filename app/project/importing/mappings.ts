// A table is read as it was last read, until the analyst says otherwise.

import { existsSync } from 'node:fs';
import { pathSpeller } from '../../paths/spelling.ts';
import { fileOf } from '../../paths/rebase.ts';
import type { ImportRequest, TableSettings } from '../../protocol/importing.ts';
import { isInside, pathsOf, requestFor, settingsOf } from '../../requests/importing.ts';

export const PATH_LISTS = ['links', 'series', 'labels', 'inputs'] as const;

const isColumn = (name: string): boolean => name.endsWith('Column');

/** `imports` has the latest first. */
export function lastImportOf(imports: ImportRequest[], path: string): ImportRequest | undefined {
  return imports.find((request) => pathsOf(request).some((root) => isInside(path, root)));
}

export function listOf(request: ImportRequest, path: string): (typeof PATH_LISTS)[number] {
  return PATH_LISTS.find((list) => request[list].some((root) => isInside(path, root))) ?? 'inputs';
}

export function hasSettings(request: ImportRequest): boolean {
  return request.tables !== undefined || Object.keys(settingsOf(request)).length > 0;
}

/** Columns that an import names are the whole mapping, unless it is to `amend` the earlier one. */
export function withEarlierSettings(
  request: ImportRequest,
  imports: ImportRequest[],
  amend: boolean,
): ImportRequest {
  if (!imports.some(hasSettings)) return request;
  const named = pathsOf(request);
  const own = request.tables ?? [];
  const given = settingsOf(request);
  const paths = [...imports, request]
    .flatMap((each) => [...pathsOf(each), ...(each.tables ?? []).map(({ path }) => path)])
    .filter((path) => named.some((root) => isInside(path, root)) && existsSync(fileOf(path)));
  const tables = [...new Set(paths)].map((path) => {
    const entry = own.find((table) => table.path === path);
    if (entry) return entry;
    const last = lastImportOf(imports, path);
    const mapsAnew = !amend && (Object.keys(given).some(isColumn) || given.sheet !== undefined);
    const inherited = Object.entries(last ? settingsOf(requestFor(last, path)) : {}).filter(
      ([name]) => !(name in given) && !(mapsAnew && (isColumn(name) || name === 'sheet')),
    );
    const wider = own.findLast((table) => isInside(path, table.path));
    return { ...(Object.fromEntries(inherited) as TableSettings), ...wider, path };
  });
  const mapped = tables.filter((table) => Object.keys(settingsOf(table)).length > 0);
  const isNeeded = (table: (typeof tables)[0]): boolean =>
    own.includes(table) || mapped.some((other) => isInside(table.path, other.path));
  const needed = tables.filter(isNeeded).sort((a, b) => (a.path < b.path ? -1 : 1));
  return { ...request, tables: needed.length > 0 ? needed : undefined };
}

export function withAbsolutePaths(request: ImportRequest): ImportRequest {
  return withPaths(request, pathSpeller()) ?? request;
}

/** With each path as `change` gives it, or without it. Undefined where none is left. */
export function withPaths(
  request: ImportRequest,
  change: (path: string) => string | undefined,
): ImportRequest | undefined {
  const changed = { ...request };
  for (const list of PATH_LISTS)
    changed[list] = [...new Set(request[list].flatMap((path) => change(path) ?? []))];
  changed.tables = request.tables?.flatMap((table) => {
    const path = change(table.path);
    return path === undefined ? [] : { ...table, path };
  });
  return pathsOf(changed).length > 0 ? changed : undefined;
}
