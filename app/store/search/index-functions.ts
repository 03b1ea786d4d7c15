import type Database from 'better-sqlite3';
import { spellingsOfId } from '../../query/patent-numbers.ts';
import { toIndexedText } from '../../query/words.ts';

/** A message's id is a digest, whose digits would answer to wildcards. */
const DIGEST = /^[\da-f]{24}$/;

export function defineIndexFunctions(database: Database.Database): void {
  database.function('indexed_text', toIndexedText);
  database.function('indexed_key', (kind: string, key: string) =>
    kind === 'mail' && DIGEST.test(key) ? '' : toIndexedText(spellingsOfId(key).join(' ')),
  );
}
