/** To call the export `name` of the process's module. */
export interface Call {
  name: string;
  input: unknown;
}

export type Report =
  | { kind: 'ready' }
  | { kind: 'done'; value: unknown; memory: number }
  | { kind: 'threw'; message: string }
  /** A part of Skein itself is missing. */
  | { kind: 'incomplete'; message: string }
  | { kind: 'outgrown' };
