<script lang="ts">
  import { UNASSIGNED } from '../../app/protocol/filter.ts';
  import { MAIL_ROUTE_NAMES, MAIL_ROUTES } from '../../app/protocol/mail-routes.ts';
  import { classSymbol } from '../../app/protocol/patent-class.ts';
  import FactFilters from '../patents/FactFilters.svelte';
  import PersonPicker from '../people/PersonPicker.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Field from '../ui/Field.svelte';
  import { capitalise } from '../ui/format.ts';
  import { peopleNamedBy } from './chips.ts';
  import DateRange from './DateRange.svelte';
  import { withPerson } from './facets.ts';
  import FilterSelect from './FilterSelect.svelte';
  import { hasNew } from '../placing/counts.svelte.ts';

  const custodians = query(['corpus'], () => call('documents.counts', { filter: {}, facet: 'custodian' }));
  const predictions = query(['models'], () => call('documents.counts', { filter: {}, facet: 'prediction' }));
  const noted = query(['corpus', 'notes'], () => call('documents.count', { filter: { noted: true } }));
  const clusterIds = $derived(project.run ? [...project.run.clusters.map(({ id }) => id), UNASSIGNED] : []);

  const valuesOf = (counts: { value: string }[] = []): string[] => counts.map(({ value }) => value).sort();

  function describeCluster(id: number): string {
    return `${id === UNASSIGNED ? '' : `${id}. `}${project.clusterName(id)}`;
  }
</script>

<div class="panel">
  <DateRange />
  <FilterSelect label="Cluster" choices={clusterIds} describe={describeCluster} kind="clusters" inList />
  <FilterSelect
    label="New"
    choices={hasNew() ? [true] : []}
    describe={() => 'New since the run'}
    kind="isNew"
  />
  <FilterSelect label="Custodian" choices={valuesOf(custodians.value)} kind="custodian" />
  <FilterSelect
    label="Mail"
    choices={project.kind === 'mail' ? [...MAIL_ROUTE_NAMES] : []}
    describe={(route) => capitalise(MAIL_ROUTES[route])}
    kind="mail"
  />
  <FilterSelect
    label="Label"
    choices={[null, ...valuesOf(project.labels)]}
    describe={(choice) => choice ?? 'Not labelled'}
    kind="label"
  />
  <FilterSelect label="Tag" choices={project.tags.map(({ tag }) => tag)} kind="tag" />
  <FilterSelect
    label="Your notes"
    choices={noted.value ? [true] : []}
    describe={() => 'With a note'}
    kind="noted"
  />
  <FilterSelect label="Prediction" choices={valuesOf(predictions.value)} kind="prediction" />
  {#if project.kind === 'patent'}
    <Field label="Class">
      <input
        placeholder="Such as A61B8"
        value={view.filter.class ?? ''}
        onchange={({ currentTarget }) => view.narrow({ class: classSymbol(currentTarget.value) })}
      />
    </Field>
    <FactFilters />
  {/if}
  {#if project.overview?.people}
    <div class="wide">
      <PersonPicker
        label={capitalise(project.words.person)}
        except={peopleNamedBy(view.filter)}
        onpick={({ id }) => view.go({ filter: withPerson(view.filter, id) })}
      />
    </div>
  {/if}
  <p class="wide muted small">
    Each condition becomes a chip. Its arrow turns it into “not”, or joins it to another by “or”.
  </p>
</div>

<style>
  .panel {
    display: grid;
    grid-template-columns: 200px 200px;
    gap: 12px;
    padding: 12px;
  }
  .wide {
    grid-column: 1 / -1;
  }
</style>
