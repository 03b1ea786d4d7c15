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

/** A field of a request, with a value to try. The command line knows it as a flag, and the window by its label. */
export interface Setting {
  name: string;
  value?: string;
}

/** The message names no flag and no control, so it can be stored, and shown anywhere. */
export interface Problem {
  message: string;
  /** Those that may mend it. */
  settings?: Setting[];
}

/** The one error shape. Its message is a whole sentence that an analyst can act on. */
export class SkeinError extends Error {
  readonly code: ErrorCode;
  readonly settings?: Setting[];
  readonly details?: Failure['details'];

  constructor(
    code: ErrorCode,
    message: string,
    options?: ErrorOptions & Pick<Failure, 'settings' | 'details'>,
  ) {
    super(message, options);
    this.name = 'SkeinError';
    this.code = code;
    this.settings = options?.settings;
    this.details = options?.details;
  }
}

/** An error as it travels between processes. */
export interface Failure extends Problem {
  code: ErrorCode;
  /** What the message says, as data for a dialog or a script. */
  details?: Record<string, unknown>;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toFailure(error: unknown): Failure {
  if (!(error instanceof SkeinError)) return { code: 'internal', message: messageOf(error) };
  const { code, message, settings, details } = error;
  return { code, message, ...(settings && { settings }), ...(details && { details }) };
}

export function fromFailure({ code, message, settings, details }: Failure): SkeinError {
  return new SkeinError(code, message, { settings, details });
}
