import type { ImportRequest } from '../../protocol/importing.ts';
import { MAX_MESSAGE_BYTES } from '../../protocol/limits.ts';
import type { Entry } from '../../protocol/records.ts';
import { type Content, readWhole } from '../sources/content.ts';
import { megabytes } from '../sources/faults.ts';
import type { Reader } from '../sources/source.ts';
import { givenKind, isNamed } from '../tables/paths.ts';
import { fileNameOf, isByProduct, looseFormat } from './kinds.ts';

/** A file that is still to be read, and is then one document. */
export interface LooseFile {
  type: 'loose';
  source: string;
  name: string;
  format: string;
  bytes: Uint8Array;
}

const TOO_LARGE = `The file is larger than the limit of ${megabytes(MAX_MESSAGE_BYTES)}.`;
const BY_PRODUCT = 'By its name it only accompanies other files; to import it, name the file itself.';

/** Comes last, and so takes only what is no mail, patent or table. */
export function createLooseReader(request: ImportRequest): Reader<Entry | LooseFile, Content> {
  return {
    recognise: (content) => (givenKind(content, request) ? undefined : looseFormat(content)),
    async *read(content) {
      const source = content.path;
      if (isByProduct(content) && !isNamed(content, request)) {
        yield { type: 'skipped', source, reason: BY_PRODUCT };
        return;
      }
      const bytes = await readWhole(content, MAX_MESSAGE_BYTES, TOO_LARGE);
      yield { type: 'loose', source, name: fileNameOf(content), format: looseFormat(content) ?? '', bytes };
    },
  };
}
