import { createHash } from 'node:crypto';
import { SkeinError } from '../../protocol/errors.ts';
import type { StoredArray } from '../../store/arrays.ts';
import {
  type Preparation,
  readPreparation,
  readPreparedArrays,
} from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import type { PreparedFiles } from './files.ts';
import type { TextSettings } from './text.ts';

/** What a preparation keeps for the models: the fields of `Outline`, `PreparedText` and the citations, laid flat. */
export interface PreparedArrays {
  documents: Int32Array;
  dates: Float64Array;
  groups: Int32Array;
  parents: Int32Array;
  terms: string[];
  words: string[];
  entryColumns: Uint16Array;
  countSegments: Int32Array;
  citationOffsets: Int32Array;
  citationIndices: Int32Array;
  citationValues: Float32Array;
  partyOffsets: Int32Array;
  parties: Int32Array;
  roles: Uint8Array;
}

/** `PreparedFiles`, laid flat. They are absent where no file counts. */
interface FileArrays {
  files: Int32Array;
  fileOffsets: Int32Array;
  fileIndices: Int32Array;
  fileWeights: Float32Array;
}

export function readPreparedFiles(project: Project): PreparedFiles | undefined {
  const names = ['files', 'fileOffsets', 'fileIndices', 'fileWeights'] as const;
  const arrays = readPreparedArrays<FileArrays>(project, names);
  if (!arrays || Object.keys(arrays).length === 0) return undefined;
  const { files, fileOffsets: offsets, fileIndices: indices, fileWeights: values } = arrays;
  return {
    ids: files,
    carried: { rows: offsets.length - 1, columns: files.length, offsets, indices, values },
  };
}

export function hashOf(arrays: StoredArray[]): string {
  const hash = createHash('sha256');
  for (const array of arrays)
    hash.update(`${array.length}:`).update(Array.isArray(array) ? JSON.stringify(array) : array);
  return hash.digest('hex');
}

export function readPrepared<Name extends keyof PreparedArrays>(
  project: Project,
  names?: readonly Name[],
): Preparation<TextSettings> & { arrays: Pick<PreparedArrays, Name> } {
  const preparation = readPreparation<TextSettings>(project);
  const arrays = preparation && readPreparedArrays<PreparedArrays>(project, names);
  if (!preparation || !arrays) {
    throw new SkeinError('project', 'The project has no finished import; import its documents first.');
  }
  return { ...preparation, arrays };
}
