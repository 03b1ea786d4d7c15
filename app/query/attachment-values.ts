// The values that has:, is:, mail:, filetype: and attachment-outcome: take.

import { FILE_OUTCOMES, type FileOutcome } from '../protocol/attachments.ts';
import { MAIL_ROUTE_NAMES } from '../protocol/mail-routes.ts';
import { problemWithFact } from './fact-fields.ts';
import { type Field, STATES } from './fields.ts';

const WORD = ['doc', 'docx', 'docm', 'dot', 'dotx', 'dotm'];
const EXCEL = ['xls', 'xlsx', 'xlsm', 'xlsb', 'xlt', 'xltx', 'xltm'];
const POWERPOINT = ['ppt', 'pptx', 'pptm', 'pps', 'ppsx', 'pot', 'potx'];
const JPEG = ['jpg', 'jpeg'];
const TIFF = ['tif', 'tiff'];
const HTML = ['htm', 'html'];

/** People say “a doc” of any Word file. */
const FAMILIES = new Map(
  Object.entries({
    ...{ word: WORD, doc: WORD, excel: EXCEL, xls: EXCEL, powerpoint: POWERPOINT, ppt: POWERPOINT },
    ...{ jpg: JPEG, jpeg: JPEG, tif: TIFF, tiff: TIFF, htm: HTML, html: HTML, text: ['txt', 'text'] },
    document: [...WORD, 'odt', 'rtf', 'wpd'],
    spreadsheet: [...EXCEL, 'ods', 'csv', 'tsv'],
    presentation: [...POWERPOINT, 'odp'],
    image: [...JPEG, ...TIFF, 'png', 'gif', 'bmp', 'webp', 'heic', 'svg'],
    archive: ['zip', 'tar', 'gz', 'tgz', 'bz2', 'xz', '7z', 'rar'],
  }),
);

/** The extensions that a typed file type stands for. They may hold `*` and `?`. */
export function extensionsOf(typed: string): string[] {
  const type = typed
    .toLowerCase()
    .replaceAll('!', '*')
    .replace(/^\*?\./, '');
  return FAMILIES.get(type) ?? [type];
}

/** `unread` is any but `read`. */
export type AskedOutcome = FileOutcome | 'unread';

const OUTCOMES: readonly AskedOutcome[] = ['unread', ...FILE_OUTCOMES];

/** What the window offers after each field. */
export const OFFERED_VALUES: Partial<Record<Field, readonly string[]>> = {
  has: ['attachment'],
  mail: MAIL_ROUTE_NAMES,
  is: Object.keys(STATES),
  filetype: ['pdf', 'word', 'excel', 'powerpoint', 'image', 'archive'],
  'attachment-outcome': OUTCOMES,
};

/** Why the field cannot take the value, if it cannot. */
export function problemWithValue(field: Field, typed: string): string | undefined {
  if (field === 'has' && !/^attachments?$/i.test(typed)) return 'is not known. Write has:attachment.';
  if (field === 'is' && !Object.hasOwn(STATES, typed.toLowerCase()))
    return 'is not known. Write is:new, is:contained or is:near-copy.';
  if (field === 'attachment-outcome' && !OUTCOMES.some((outcome) => outcome === typed.toLowerCase()))
    return `is not an outcome. Use one of ${OUTCOMES.join(', ')}.`;
  if (field === 'mail' && !MAIL_ROUTE_NAMES.some((route) => route === typed.toLowerCase()))
    return `is not known. Use one of ${MAIL_ROUTE_NAMES.join(', ')}.`;
  if (field === 'filetype' && !/^(?:\*?\.)?[\p{L}\p{N}*?!_+-]+(?:\.(?:gz|bz2|xz|z))?$/iu.test(typed))
    return 'is not a file type. Write filetype:pdf, or attachment: for a name.';
  return problemWithFact(field, typed);
}
