import { WHOLE_PROJECT } from '../../app/protocol/analyses.ts';
import type { ClusterRef } from '../../app/protocol/annotations.ts';
import type { Unit } from '../../app/protocol/families.ts';
import type { Filter, Order } from '../../app/protocol/filter.ts';
import type { Screen } from '../../app/protocol/shell.ts';
import { mapNodes, withoutBlanks } from '../search/conditions.ts';
import { followHeirs, heirOf, type ShownRun, withRun } from './heirs.ts';

export type PeopleTab = 'people' | 'ties' | 'domains' | 'custodians';

/** All that Back brings back. */
export interface Place {
  /** Every call is about its documents, runs and models. */
  analysis: number;
  screen: Screen;
  /** Each of its clusters and topics names its run. */
  filter: Filter;
  /** Of the list of documents. */
  order: Order;
  /** The document in the reader. */
  document: number | null;
  /** The cluster, the topic and the person being looked at. They filter nothing. */
  cluster: ClusterRef | null;
  topic: { run: number; id: number } | null;
  person: number | null;
  peopleTab: PeopleTab;
}

/** A change of place. Its cluster and topic are of the run on screen. */
export type Move = Partial<Omit<Place, 'cluster' | 'topic'> & Record<'cluster' | 'topic', number | null>>;

const START: Place = {
  analysis: WHOLE_PROJECT,
  screen: 'map',
  filter: {},
  order: 'relevance',
  document: null,
  cluster: null,
  topic: null,
  person: null,
  peopleTab: 'people',
};

/** Choosing a cluster, or none, lets go of the topic. */
function withoutTopic(move: Move): Move {
  return move.cluster === undefined ? move : { topic: null, ...move };
}

/** Where the analyst is, with the one filter that all screens share, and the way back. */
class View {
  #past = $state.raw<Place[]>([]);
  #place = $state.raw(START);
  #future = $state.raw<Place[]>([]);
  /** By analysis. */
  #shownRuns = $state.raw<Partial<Record<number, ShownRun>>>({});
  /** The switch. It outlasts every filter and every step back; `project.unit` is what is counted. */
  unit = $state<Unit>('family');
  readonly #shown = $derived(this.#shownRuns[this.#place.analysis]);
  readonly #filter = $derived(this.#place.filter);

  readonly analysis = $derived(this.#place.analysis);
  readonly screen = $derived(this.#place.screen);
  /** The run on screen, in whose numbers `filter` and `cluster` are. */
  readonly run = $derived(this.#shown?.run);
  readonly filter = $derived(followHeirs(this.#filter, this.#shown));
  readonly order = $derived(this.#place.order);
  readonly document = $derived(this.#place.document);
  readonly cluster = $derived(
    this.#place.cluster ? (heirOf(this.#place.cluster, this.#shown) ?? null) : null,
  );
  readonly topic = $derived(
    this.#place.topic && this.#place.topic.run === this.run ? this.#place.topic.id : null,
  );
  readonly person = $derived(this.#place.person);
  readonly peopleTab = $derived(this.#place.peopleTab);
  readonly filtered = $derived(Object.keys(this.filter).length > 0);
  readonly canGoBack = $derived(this.#past.length > 0);
  readonly canGoForward = $derived(this.#future.length > 0);

  go(move: Move): void {
    const change = withoutTopic(move);
    const isNew = Object.entries(change).some(([name, value]) => this[name as keyof Place] !== value);
    if (!isNew) {
      // A cluster without an heir is out of sight, but would come back with its run.
      if (change.cluster === null) this.replace({ cluster: null });
      return;
    }
    this.#past = [...this.#past, this.#place];
    this.#future = [];
    this.replace(change);
  }

  /** Changes the place without leaving a step for Back, as when arrowing down a list. */
  replace(move: Move): void {
    const { cluster, topic, filter, ...change } = withoutTopic(move);
    const place = { ...this.#place, ...change };
    const run = this.#shownRuns[place.analysis]?.run;
    if (filter && (filter !== this.filter || place.analysis !== this.analysis))
      place.filter = withRun(filter, () => run);
    if (cluster !== undefined)
      place.cluster = cluster === null || run === undefined ? null : { run, id: cluster };
    if (topic !== undefined) place.topic = topic === null || run === undefined ? null : { run, id: topic };
    this.#place = place;
  }

  /** The reader stays open only for the two screens that show where its document stands. */
  show(screen: Screen): void {
    this.go({ screen, document: screen === 'map' || screen === 'documents' ? this.document : null });
  }

  /** For a control that shows the root's condition, and so may replace it. Undefined takes it away. */
  narrow(conditions: Filter): void {
    this.go({ filter: withoutBlanks({ ...this.filter, ...conditions }) });
  }

  /** Lists the documents behind a number. `filter` is the whole filter that the number was counted with. */
  openDocuments(filter: Filter): void {
    this.go({ screen: 'documents', filter: withoutBlanks(filter), document: null });
  }

  /** For a number that is the whole project's in every analysis, such as the ledger's or a thread's. */
  openInWholeProject(filter: Filter, change: Move = { document: null }): void {
    const cluster = this.analysis === WHOLE_PROJECT ? this.cluster : null;
    this.go({
      analysis: WHOLE_PROJECT,
      screen: 'documents',
      filter: withoutBlanks(filter),
      cluster,
      ...change,
    });
  }

  /** The filter stays behind, since the clusters and predictions that it names are another analysis's. */
  openAnalysis(analysis: number, screen = this.screen): void {
    this.go({ ...START, cluster: null, topic: null, analysis, screen });
  }

  openCluster(cluster: number): void {
    this.go({ screen: 'clusters', cluster, document: null });
  }

  openPerson(person: number): void {
    this.go({ screen: 'people', peopleTab: 'people', person, document: null });
  }

  /** Opens a document in the reader, or with null closes it. */
  read(document: number | null): void {
    this.go({ document });
  }

  back(): void {
    const previous = this.#past.at(-1);
    if (!previous) return;
    this.#future = [...this.#future, this.#place];
    this.#past = this.#past.slice(0, -1);
    this.#place = previous;
  }

  forward(): void {
    const next = this.#future.at(-1);
    if (!next) return;
    this.#past = [...this.#past, this.#place];
    this.#future = this.#future.slice(0, -1);
    this.#place = next;
  }

  /** No place changes: each is read through the heirs of the clusters that it names. */
  showRun(analysis: number, shown: ShownRun | undefined): void {
    this.#shownRuns = { ...this.#shownRuns, [analysis]: shown };
  }

  /** Every place names the person by another of their spellings. */
  renumberPerson(before: number, after: number): void {
    const renumber = (id: number): number => (id === before ? after : id);
    this.#changeEveryPlace(({ filter, person, ...rest }) => ({
      ...rest,
      filter: mapNodes(filter, (node) => ({
        ...node,
        people: node.people?.map(renumber),
        owner: node.owner === undefined ? undefined : renumber(node.owner),
        roles: node.roles?.map((held) => ({ ...held, person: renumber(held.person) })),
        exchanges: node.exchanges?.map(({ kind, people: [first, second] }) => ({
          kind,
          people: [renumber(first), renumber(second)],
        })),
      })),
      person: person === null ? null : renumber(person),
    }));
  }

  /** Forgets the places of every other analysis. If the open one is gone, `instead` opens. */
  keepAnalyses(kept: number[], instead: number): void {
    const isKept = ({ analysis }: Place): boolean => kept.includes(analysis);
    this.#past = this.#past.filter(isKept);
    this.#future = this.#future.filter(isKept);
    if (!isKept(this.#place)) this.#place = { ...START, analysis: instead, screen: this.screen };
  }

  #changeEveryPlace(change: (place: Place) => Place): void {
    this.#past = this.#past.map(change);
    this.#future = this.#future.map(change);
    this.#place = change(this.#place);
  }

  /** Forgets every place, whose numbers mean nothing in another project or after a removal. */
  reset(screen: Screen = START.screen, analysis = WHOLE_PROJECT): void {
    this.#past = [];
    this.#future = [];
    this.#place = { ...START, screen, analysis };
  }
}

export const view = new View();
