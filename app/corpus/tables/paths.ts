import { resolve } from 'node:path';
import type { ImportRequest } from '../../protocol/importing.ts';
import { isInside } from '../../requests/importing.ts';
import type { Source } from '../sources/source.ts';
import type { SideKind } from './kinds.ts';

const TABLE_NAME = /\.(?:csv|tsv|tab|xlsx?|jsonl|ndjson)(?:\.(?:gz|xz|bz2))?$/i;

const resolvedInputs = new WeakMap<ImportRequest, Set<string>>();

/** Whether the request names this very file among its inputs, of which a shell pattern can give thousands. */
export function isNamed({ path }: Source, request: ImportRequest): boolean {
  const inputs = resolvedInputs.get(request) ?? new Set(request.inputs.map((input) => resolve(input)));
  resolvedInputs.set(request, inputs);
  return inputs.has(path);
}

/** The kind of side table that the request gives this very file as, and not a folder around it. */
export function namedKind(source: Source, request: ImportRequest): SideKind | undefined {
  const kind = givenKind(source, request);
  return kind && request[kind].some((path) => resolve(path) === source.path) ? kind : undefined;
}

/** Such a file is worth a word about its columns when it cannot be read. */
export function isExpectedTable(source: Source, request: ImportRequest): boolean {
  return isNamed(source, request) || TABLE_NAME.test(source.path) || givenKind(source, request) !== undefined;
}

/** Whether the source is one of these files, or lies in one of these folders or archives. */
function isUnder({ path }: Source, roots: string[]): boolean {
  return roots.some((root) => isInside(path, resolve(root)));
}

/** What the request says that the source holds. */
export function givenKind(source: Source, request: ImportRequest): SideKind | undefined {
  return (['links', 'series', 'labels'] as const).find((kind) => isUnder(source, request[kind]));
}
