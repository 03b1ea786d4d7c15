export type ErrorCode =
  /** The request itself is wrong: an unknown flag, a value out of range. */
  | 'usage'
  /** A file or the corpus cannot be used for what was asked. */
  | 'input'
  /** The project file is missing, damaged, newer, busy or not writable. */
  | 'project'
  /** A stated limit was passed. */
  | 'limit'
  /** Something that was asked for by name is not on this machine. */
  | 'unavailable'
  | 'cancelled'
  | 'crashed'
  | 'internal';

/** The one error shape. Its message is a whole sentence that an analyst can act on. */
export class SkeinError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'SkeinError';
    this.code = code;
  }
}

/** An error as it travels between processes. */
export interface Failure {
  code: ErrorCode;
  message: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toFailure(error: unknown): Failure {
  return { code: error instanceof SkeinError ? error.code : 'internal', message: messageOf(error) };
}

export function fromFailure({ code, message }: Failure): SkeinError {
  return new SkeinError(code, message);
}
