import type { z } from 'zod';

/** A call across processes. `params` is checked where it arrives; `result` only carries a type. */
export interface Method {
  params: z.ZodType;
  result: z.ZodType;
}

export type MethodMap = Record<string, Method>;

/** What a caller passes. */
export type Params<M extends Method> = z.input<M['params']>;
/** What a handler gets, with defaults filled in. */
export type Parsed<M extends Method> = z.output<M['params']>;
export type Result<M extends Method> = z.output<M['result']>;
