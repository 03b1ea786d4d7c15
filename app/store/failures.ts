import { SkeinError } from '../protocol/errors.ts';

const notWritable = (path: string): string =>
  `${path} cannot be written: the file or its folder is read-only.`;
const diskFull = (path: string): string =>
  `The disk that holds ${path} is full; free some space and try again.`;

/** By the start of SQLite's or the system's error code. */
const EXPLANATIONS: Record<string, (path: string) => string> = {
  SQLITE_NOTADB: (path) => `${path} is not a Skein project.`,
  SQLITE_CORRUPT: (path) => `${path} is damaged; restore it from a copy, or import into a new project.`,
  SQLITE_BUSY: (path) => `Another job is writing to ${path}; try again when it has finished.`,
  SQLITE_FULL: diskFull,
  SQLITE_IOERR: (path) => `The disk that holds ${path} failed or is full; free some space and try again.`,
  SQLITE_READONLY: notWritable,
  SQLITE_CANTOPEN: (path) => `${path} cannot be opened: check that you may write to it and its folder.`,
};

const SYSTEM_EXPLANATIONS: typeof EXPLANATIONS = {
  ENOSPC: diskFull,
  EDQUOT: diskFull,
  EACCES: notWritable,
  EPERM: notWritable,
  EROFS: notWritable,
  ENOENT: (path) => `The folder for ${path} does not exist.`,
  ENOTDIR: (path) => `The folder for ${path} does not exist.`,
};

function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function isDiskFault(error: unknown): boolean {
  return /^SQLITE_(?:FULL|IOERR)/.test(codeOf(error));
}

function explain(error: unknown, path: string, explanations: typeof EXPLANATIONS): unknown {
  const code = codeOf(error);
  const known = Object.keys(explanations).find((prefix) => code.startsWith(prefix));
  return known ? new SkeinError('project', explanations[known](path), { cause: error }) : error;
}

/** Puts SQLite's complaint about the file in the analyst's words. Any other error comes back as it is. */
export function explainStoreError(error: unknown, path: string): unknown {
  return explain(error, path, EXPLANATIONS);
}

export function explainCreationError(error: unknown, path: string): unknown {
  return explain(error, path, SYSTEM_EXPLANATIONS);
}
