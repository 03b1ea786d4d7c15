import { importRequest } from '../../app/protocol/importing.ts';
import { describeParameters, flagOf } from '../../app/protocol/parameters.ts';

const LABELS = new Map(describeParameters(importRequest).map(({ name, label }) => [flagOf(name), label]));

/** Readers give advice in the command line's flags, which the window has as fields of its import dialog. */
export function withoutFlags(message: string): string {
  return message.replace(/--[a-z-]+/g, (flag) => (LABELS.has(flag) ? `“${LABELS.get(flag)}”` : flag));
}
