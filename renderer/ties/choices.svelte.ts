import type { Filter } from '../../app/protocol/filter.ts';
import type { TieEnd, TiesBy } from '../../app/protocol/ties.ts';
import { perProject } from '../state/per-project.ts';

export interface Pair {
  from: TieEnd;
  to: TieEnd;
}

class Choices {
  by = $state<TiesBy>('person');
  drawn = $state(50);
  /** The list shows only its ties. */
  end = $state.raw<TieEnd>();
  tie = $state.raw<Pair>();
}

/** They outlast a visit to the documents behind a number. */
export const tieChoices = perProject(() => new Choices());

export function filterOfTie(by: TiesBy, from: TieEnd, to: TieEnd): Filter {
  return by === 'domain'
    ? { domainTie: [from.key, to.key] }
    : { exchanges: [{ kind: 'wrote', people: [Number(from.key), Number(to.key)] }] };
}
