import type { ClusterView, RunView } from '../../app/protocol/clusters.ts';
import type { Count } from '../../app/protocol/documents.ts';
import { nodesOf, UNASSIGNED } from '../../app/protocol/filter.ts';
import { AREAS, type Overview } from '../../app/protocol/overview.ts';
import { plural } from '../ui/format.ts';
import { call } from './bridge.svelte.ts';
import { type Query, query } from './query.svelte.ts';
import { view } from './view.svelte.ts';
import { WORDS, type Words } from './words.ts';

interface Queries {
  overview: Query<Overview>;
  run: Query<RunView | null>;
  labels: Query<Count<string>[]>;
}

/** What nearly every view needs to know about the open project, fetched once for all. */
class OpenProject {
  #queries = $state.raw<Queries>();
  /** The run whose cluster numbers the view holds. */
  #numberedBy: number | undefined;
  /** The run before, and what the clusters in view became. Undo returns to those, not to the largest of their heirs' parts. */
  #left: { run: number; heirs: [number, number][] } | undefined;

  readonly overview = $derived(this.#queries?.overview.value);
  readonly error = $derived(this.#queries?.overview.error);
  /** The run being shown: null where there is none, undefined until that is known. */
  readonly run = $derived(this.#queries?.run.value);
  /** The analyst's labels, commonest first. */
  readonly labels = $derived(this.#queries?.labels.value ?? []);
  readonly kind = $derived(this.overview?.kind ?? 'text');
  readonly words: Words = $derived(WORDS[this.kind]);

  /** Keeps up with the project for as long as the calling component lives. */
  follow(): void {
    this.#numberedBy = this.#left = undefined;
    this.#queries = {
      overview: query(AREAS, () => call('project.overview', {})),
      run: query(['corpus', 'runs', 'names'], () => this.#fetchRun()),
      labels: query(['corpus', 'labels'], () => call('documents.counts', { filter: {}, facet: 'label' })),
    };
    query(['corpus', 'people'], () => (view.person === null ? null : this.#followPerson(view.person)));
  }

  /** The person in view may have been merged into another. */
  async #followPerson(id: number): Promise<void> {
    const [person] = await call('people.identify', { ids: [id] });
    if (person && person.id !== id && view.person === id) view.replace({ person: person.id });
  }

  async #fetchRun(): Promise<RunView | null> {
    const run = await call('runs.get', {});
    const previous = this.#numberedBy;
    this.#numberedBy = run?.id;
    if (run && previous !== undefined && previous !== run.id) {
      const { overlaps } = await call('runs.compare', { first: previous, second: run.id });
      // The largest overlap of each cluster comes last, and so stays in the map.
      // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is no state
      const heirs = new Map(overlaps.toReversed().map(({ first, second }) => [first, second]));
      const left = this.#left;
      this.#left = {
        run: previous,
        heirs: [...heirs].filter(
          ([id]) =>
            id === view.cluster || nodesOf(view.filter).some(({ clusters }) => clusters?.includes(id)),
        ),
      };
      if (left?.run === run.id) for (const [before, heir] of left.heirs) heirs.set(heir, before);
      view.renumberClusters(heirs.set(UNASSIGNED, UNASSIGNED));
    }
    return run;
  }

  cluster(id: number | null): ClusterView | undefined {
    return this.run?.clusters.find((cluster) => cluster.id === id);
  }

  clusterName(id: number): string {
    return id === UNASSIGNED ? 'Unassigned' : (this.cluster(id)?.name ?? `Cluster ${id}`);
  }

  /** Such as `1,702 messages`. */
  count(documents: number): string {
    return plural(documents, this.words.document, this.words.documents);
  }
}

export const project = new OpenProject();
