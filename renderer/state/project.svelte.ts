import { clusterColour } from '../../app/drawing/palette.ts';
import { type AnalysisView, WHOLE_PROJECT } from '../../app/protocol/analyses.ts';
import type { ClusterView, RunView } from '../../app/protocol/clusters.ts';
import type { Count } from '../../app/protocol/documents.ts';
import { type Filter, UNASSIGNED } from '../../app/protocol/filter.ts';
import { AREAS, type Overview } from '../../app/protocol/overview.ts';
import { trailOf } from '../analyses/tree.ts';
import type { TagView } from '../../app/protocol/tags.ts';
import type { Topic } from '../../app/protocol/topics.ts';
import { plural } from '../ui/format.ts';
import { call } from './bridge.svelte.ts';
import { moveOn, type ShownRun } from './heirs.ts';
import { DOCUMENT_AREAS, type Query, query } from './query.svelte.ts';
import { shell } from './shell.svelte.ts';
import { view } from './view.svelte.ts';
import { WORDS, type Words } from './words.ts';
import { toLocal, UTC } from '../../app/wording/time-zone.ts';
import { countIn, nounsOf } from '../../app/wording/families.ts';

interface Queries {
  overview: Query<Overview>;
  analyses: Query<AnalysisView[]>;
  run: Query<{ analysis: number; run: RunView | null }>;
  tree: Query<{ run: number; topics: Topic[] }>;
  labels: Query<Count<string>[]>;
  tags: Query<TagView[]>;
}

/** What nearly every view needs to know about the open project, fetched once for all. */
class OpenProject {
  #queries = $state.raw<Queries>();
  /** By analysis: the runs that it has shown, the last one first. */
  #shown: Partial<Record<number, ShownRun[]>> = {};

  readonly overview = $derived(this.#queries?.overview.value);
  readonly error = $derived(this.#queries?.overview.error);
  /** False for a moment after another analysis opens. */
  readonly isCurrent = $derived(this.overview?.analysis === view.analysis);
  readonly analyses = $derived(this.#queries?.analyses.value ?? []);
  readonly analysis = $derived(this.analyses.find(({ id }) => id === view.analysis));
  /** The open analysis's current run: null where there is none, undefined until that is known. */
  readonly run = $derived(
    this.#queries?.run.value?.analysis === view.analysis ? this.#queries.run.value.run : undefined,
  );
  /** By id: the run's clusters, and the topics below them. */
  readonly topics: ReadonlyMap<number, Topic> = $derived.by(() => {
    const tree = this.#queries?.tree.value;
    return new Map(tree && tree.run === this.run?.id ? tree.topics.map((topic) => [topic.id, topic]) : []);
  });
  readonly hasTopics = $derived(this.topics.values().some(({ parent }) => parent !== null));
  /** The run's cluster of bulk mail. */
  readonly bulk = $derived(this.run?.clusters.find(({ bulk }) => bulk)?.id);
  /** The analyst's labels, commonest first. */
  readonly labels = $derived(this.#queries?.labels.value ?? []);
  /** By name. */
  readonly tags = $derived(this.#queries?.tags.value ?? []);
  readonly timeZone = $derived(this.overview?.timeZone ?? UTC);
  readonly kind = $derived(this.overview?.kind ?? 'text');
  readonly words: Words = $derived(
    this.overview?.mixed
      ? { ...WORDS[this.kind], document: 'document', documents: 'documents' }
      : WORDS[this.kind],
  );
  /** What lists and charts count. Undefined where there is no patent family to fold. */
  readonly unit = $derived(this.overview?.hasFamilies ? view.unit : undefined);
  /** Such as `family` and `families`. */
  readonly unitNouns = $derived(
    this.unit ? nounsOf(this.unit, this.overview?.mixed) : [this.words.document, this.words.documents],
  );

  /** Keeps up with the project for as long as the calling component lives. */
  follow(): void {
    this.#shown = {};
    this.#queries = {
      overview: query(AREAS, () => call('project.overview', {})),
      run: query(['corpus', 'runs', 'names'], async () => {
        const { analysis } = view;
        return { analysis, run: await this.#fetchRun(analysis) };
      }),
      tree: query([], () => {
        // The run is fetched again whenever its documents or names change.
        const run = this.run?.id;
        if (run === undefined) return null;
        return call('topics.list', { filter: { run } }).then((topics) => ({ run, topics }));
      }),
      analyses: query(DOCUMENT_AREAS, () => this.#fetchAnalyses()),
      tags: query(['corpus', 'tags'], () => call('tags.list', {})),
      labels: query(['corpus', 'labels'], () => call('documents.counts', { filter: {}, facet: 'label' })),
    };
    query(['corpus', 'people'], () => (view.person === null ? null : this.#followPerson(view.person)));
  }

  /** The person in view may have been merged into another. */
  async #followPerson(id: number): Promise<void> {
    const [person] = await call('people.identify', { ids: [id] });
    if (person && person.id !== id && view.person === id) view.replace({ person: person.id });
  }

  /** The open analysis may be gone, by an undo or from the command line. */
  async #fetchAnalyses(): Promise<AnalysisView[]> {
    const analyses = await call('analyses.list', { analysis: WHOLE_PROJECT });
    const kept = analyses.map(({ id }) => id);
    const nearest = trailOf(this.analyses, view.analysis).findLast(({ id }) => kept.includes(id));
    view.keepAnalyses(kept, nearest?.id ?? WHOLE_PROJECT);
    return analyses;
  }

  async #fetchRun(analysis: number): Promise<RunView | null> {
    const run = await call('runs.get', { analysis });
    if (run) await this.#followRun(analysis, run.id);
    return run;
  }

  async #followRun(analysis: number, run: number): Promise<void> {
    const before = this.#shown[analysis]?.at(0);
    if (before?.run === run) return;
    const step = before ? await call('runs.heirs', { analysis, from: before.run, to: run }) : [];
    const runs = this.#shown[analysis] ?? [];
    // Another answer came in between, so the step starts from the wrong run.
    if (runs.at(0) !== before) return this.#followRun(analysis, run);
    const earlier = runs.find((one) => one.run === run);
    const shown = before ? moveOn(before, run, step, earlier) : { run, heirs: {} };
    this.#shown[analysis] = [shown, ...runs.filter((one) => one !== earlier)];
    view.showRun(analysis, shown);
  }

  cluster(id: number | null): ClusterView | undefined {
    return this.run?.clusters.find((cluster) => cluster.id === id);
  }

  clusterName(id: number): string {
    return id === UNASSIGNED ? 'Unassigned' : (this.cluster(id)?.name ?? `Cluster ${id}`);
  }

  clusterColour(id: number): string {
    return clusterColour(id, shell.scheme, id === this.bulk);
  }

  topicName(id: number): string {
    return this.topics.get(id)?.name ?? `Topic ${id}`;
  }

  /** A timestamp in ISO 8601 as a local date. */
  localDate(at: string): number {
    return toLocal(Date.parse(at), this.timeZone);
  }

  /** Such as `1,702 messages`, or `publications` where patents are counted in two ways. */
  count(documents: number): string {
    return this.unit
      ? countIn('publication', documents, this.overview?.mixed)
      : plural(documents, this.words.document, this.words.documents);
  }

  /** The filter for a list or a chart, whose numbers `countInUnit` then words. */
  inUnit(filter: Filter): Filter {
    if (!this.unit) return filter;
    // Whoever opens one family wants to see its publications.
    return { ...filter, unit: filter.group === undefined ? this.unit : 'publication' };
  }

  /** Such as `1,187 families`, or as `count` where there are none. */
  countInUnit(count: number, filter: Filter = {}): string {
    const { unit } = this.inUnit(filter);
    return unit ? countIn(unit, count, this.overview?.mixed) : this.count(count);
  }
}

export const project = new OpenProject();
