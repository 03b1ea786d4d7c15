import { SkeinError } from '../../protocol/errors.ts';
import { decodeFile } from '../attachments/formats/text.ts';
import { readBytes, readDraftFile } from './draft.ts';
import { looseFormat } from './kinds.ts';

/** In these a paragraph is a line. A PDF breaks a long term in two, and a sheet's name would be taken for one. */
const PARAGRAPH_FORMATS = ['Word document', 'RTF'];

/** The text of a list of search terms. */
export async function readTermFile(path: string): Promise<string> {
  const bytes = await readBytes(path);
  const format = looseFormat({ path, head: bytes }) ?? 'Plain text';
  if (PARAGRAPH_FORMATS.includes(format) || /\.odt$/i.test(path)) return readDraftFile(path);
  const read = format === 'Plain text' || /\.[ct]sv$/i.test(path) ? decodeFile(bytes) : undefined;
  if (read === undefined || read.text.includes('\0'))
    throw new SkeinError(
      'input',
      `${path} is not a text or Word file; copy its terms into one, with one term a line.`,
    );
  if (read.outcome === 'failed')
    throw new SkeinError('input', `The encoding of ${path} cannot be told; save it as UTF-8.`);
  return read.text;
}
