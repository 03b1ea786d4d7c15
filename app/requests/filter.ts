import type { Filter } from '../protocol/filter.ts';

/** The filter and every node below it. */
export function nodesOf(root: Filter): Filter[] {
  const { all = [], any = [], not } = root;
  return [root, ...[...all, ...any, ...(not ? [not] : [])].flatMap(nodesOf)];
}

export function bringsInSetAside(filter: Filter): boolean {
  return nodesOf(filter).some(
    ({ withSetAside, setAsideBy }) => withSetAside === true || setAsideBy !== undefined,
  );
}

export function skipsContained(filter: Filter): boolean {
  return nodesOf(filter).some(({ skipContained }) => skipContained);
}

/** What narrows an analysis's documents. The run and the model only say whose clusters and predictions are meant. */
export function conditionsOf(filter: Filter): (keyof Filter)[] {
  return (Object.keys(filter) as (keyof Filter)[]).filter(
    (name) =>
      filter[name] !== undefined &&
      !['withSetAside', 'analysis', 'run', 'model', 'timeZone', 'unit'].includes(name),
  );
}
