import { type Problem, toFailure } from '../../app/protocol/errors.ts';
import { importRequest } from '../../app/protocol/importing.ts';
import { describeParameters } from '../../app/protocol/parameters.ts';
import { trainRequest } from '../../app/protocol/prediction.ts';

const LABELS = new Map(
  [importRequest, trainRequest].flatMap(describeParameters).map(({ name, label }) => [name, label]),
);

/** The message, and then the fields that bear on it, by the labels that they have in the dialogs. */
export function describeProblem({ message, settings = [] }: Problem): string {
  const labels = new Set(settings.flatMap(({ name }) => (LABELS.has(name) ? `“${LABELS.get(name)}”` : [])));
  return labels.size === 0 ? message : `${message} See ${new Intl.ListFormat('en-GB').format(labels)}.`;
}

export function describeError(error: unknown): string {
  return describeProblem(toFailure(error));
}
