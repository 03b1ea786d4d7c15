import { type ImportRequest, TABLE_SETTINGS, type TableSettings } from '../protocol/importing.ts';

/** Whether a file is `root`, or lies in that folder or archive. */
export function isInside(path: string, root: string): boolean {
  if (!path.startsWith(root)) return false;
  // The root of a drive or a share ends with its separator.
  return /[\\/]$/.test(root) || /^(?:$|[\\/]|!\/)/.test(path.slice(root.length, root.length + 2));
}

/** Only those that are set, always in the same order. */
export function settingsOf(given: TableSettings): TableSettings {
  const names = Object.keys(TABLE_SETTINGS) as (keyof TableSettings)[];
  return Object.fromEntries(
    names.flatMap((name) => (given[name] === undefined ? [] : [[name, given[name]]])),
  );
}

/** The entry of `tables` that applies to a file. */
export function tableOf(
  { tables = [] }: Partial<ImportRequest>,
  path: string,
): (TableSettings & { path: string }) | undefined {
  return tables
    .filter((table) => isInside(path, table.path))
    .sort((a, b) => a.path.length - b.path.length)
    .at(-1);
}

/** The request as it applies to one file. */
export function requestFor(request: ImportRequest, path: string): ImportRequest {
  const table = tableOf(request, path);
  return table ? { ...request, ...settingsOf(table) } : request;
}

export function pathsOf({ inputs, links, series, labels }: ImportRequest): string[] {
  return [...inputs, ...links, ...series, ...labels];
}
