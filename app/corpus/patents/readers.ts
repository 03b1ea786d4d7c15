import type { ImportRequest } from '../../protocol/importing.ts';
import type { Task } from '../../protocol/progress.ts';
import type { Reader } from '../sources/source.ts';
import { createLensJsonReader } from './lens-json.ts';
import { createPatentsViewReader } from './patentsview.ts';
import { createSearchExportReaders } from './search-exports.ts';
import { createUsptoReader } from './uspto.ts';

export function createPatentReaders(request: ImportRequest, task?: Task): Reader[] {
  return [
    createUsptoReader(request),
    createLensJsonReader(request),
    ...createSearchExportReaders(request),
    createPatentsViewReader(request, task),
  ];
}
