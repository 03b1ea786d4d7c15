import { win32 } from 'node:path';
import { openFile } from '../../corpus/sources/content.ts';
import { listFiles } from '../../corpus/sources/files.ts';
import { unpack } from '../../corpus/sources/unpack.ts';
import { fileOf, lastName, movedRoot, rebase } from '../../paths/rebase.ts';
import { existenceCheck } from '../../paths/spelling.ts';
import { isInside } from '../../requests/importing.ts';
import type { Task } from '../../protocol/progress.ts';
import type { Project } from '../../store/project.ts';
import {
  findSource,
  listInputs,
  listPathsOfInput,
  moveSource,
  rewriteImports,
  type StoredSource,
} from '../../store/importing/sources.ts';
import { forgetShiftedSeries } from '../../store/importing/shifted-series.ts';
import { withPaths } from './mappings.ts';

function nameOf(path: string): string {
  return lastName(fileOf(path)).toLowerCase();
}

/** Gives the ledger the new paths of files that are gone from their places, and lie among `paths` with the same bytes. */
export async function followMoves(project: Project, paths: string[], task: Task): Promise<void> {
  // This takes the absolute paths of every system.
  const inputs = listInputs(project).filter((input) => win32.isAbsolute(input));
  const exists = existenceCheck(paths);
  // A drive's letter may have gone to another disk.
  const isOtherDisk = (input: string): boolean =>
    input.endsWith(win32.sep) && !listPathsOfInput(project, input).some((path) => exists(fileOf(path)));
  const gone = new Set(inputs.filter((input) => !exists(input) || isOtherDisk(input)));
  const named = new Set(paths);
  const lost = inputs
    .filter((input) => paths.some((path) => isInside(input, path)) || gone.has(input))
    .flatMap((input) => listPathsOfInput(project, input))
    .filter((path) => !exists(fileOf(path)))
    .flatMap((path) => findSource(project, path) ?? []);
  if (lost.length === 0) return;
  const byHash = Map.groupBy(lost, ({ sha256 }) => sha256);
  const names = new Set(lost.map(({ path }) => nameOf(path)));
  const hasLostFile = lost.some(({ path, input }) => fileOf(path) === input);
  const moves = new Map<StoredSource, string>();
  /** The new place of each input. */
  const roots = new Map<string, string>();

  for (const file of listFiles(paths)) {
    if (file.type !== 'file' || findSource(project, file.path)) continue;
    if (!names.has(nameOf(file.path)) && !(hasLostFile && named.has(file.path))) continue;
    await task.step({ stage: 'Looking for files that were moved' });
    // What cannot be read here is reported by the import.
    const content = await Promise.try(openFile, file).catch(() => undefined);
    for await (const found of content ? unpack(content) : []) {
      if ('type' in found || findSource(project, found.path)) continue;
      const { sha256 = '' } = (await found.digest().catch(() => undefined)) ?? {};
      const free = (byHash.get(sha256) ?? []).filter((source) => !moves.has(source));
      const source =
        free.find(({ path, input }) => movedRoot(input, path, found.path)) ??
        free.find(({ input }) => named.has(input));
      if (!source) continue;
      moves.set(source, found.path);
      const root = movedRoot(source.input, source.path, found.path);
      if (root !== undefined && gone.has(source.input)) roots.set(source.input, root);
    }
  }

  // Where most of a folder has moved, so have its files that were skipped or edited.
  for (const [input, root] of roots) {
    const sources = lost.filter((source) => source.input === input);
    const read = sources.filter(({ sha256 }) => sha256 !== null);
    if (2 * read.filter((source) => moves.has(source)).length < read.length) roots.delete(input);
    else
      for (const source of sources) {
        const path = rebase(source.path, input, root);
        if (!moves.has(source) && exists(fileOf(path))) moves.set(source, path);
      }
  }
  if (moves.size === 0) return;
  project.write(['corpus'], () => {
    for (const [source, path] of moves) {
      const input = paths.find((root) => isInside(path, root)) ?? roots.get(source.input) ?? path;
      if (!findSource(project, path)) moveSource(project, source.id, path, input);
    }
    forgetShiftedSeries(project);
    rewriteImports(project, (request) =>
      withPaths(request, (path) => {
        const move = [...roots].find(([old]) => isInside(path, old));
        return move ? rebase(path, ...move) : path;
      }),
    );
  });
}
