// The text that a load file gives for a native waits in `file_texts` until the native has been read.

import type { Extraction } from '../../protocol/attachments.ts';
import { wordsOf } from '../../query/words.ts';
import type { Project } from '../project.ts';

const SUPPLIED = 'Its text came with a load file.';

export function supplyText(project: Project, file: number, text: string): void {
  const sql = 'INSERT OR IGNORE INTO file_texts SELECT id, ? FROM files WHERE id = ? AND outcome IS NULL';
  project.run(sql, text.toWellFormed(), file);
}

/** Adds the supplied lines that have words which reading did not find, such as those of a scan. */
export function withSuppliedText(project: Project, file: number, extraction: Extraction): Extraction {
  const sql = 'SELECT text FROM file_texts JOIN files ON id = file WHERE file = ? AND outcome IS NULL';
  const supplied = project.value<string>(sql, file);
  if (supplied === undefined) return extraction;
  const known = new Set(wordsOf(extraction.text));
  const further = supplied.split('\n').filter((line) => wordsOf(line).some((word) => !known.has(word)));
  if (further.length === 0) return extraction;
  // The outcome stands, since the text may be no more than a slip that says the file is native.
  if (known.size === 0)
    return { ...extraction, text: supplied, reason: `${extraction.reason} ${SUPPLIED}`.trim() };
  const text = supplied.startsWith(extraction.text) ? supplied : [extraction.text, ...further].join('\n');
  return { ...extraction, text };
}
