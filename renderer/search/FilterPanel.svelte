<script lang="ts">
  import { UNASSIGNED } from '../../app/protocol/filter.ts';
  import { classSymbol } from '../../app/protocol/publications.ts';
  import PersonPicker from '../people/PersonPicker.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Field from '../ui/Field.svelte';
  import { capitalise } from '../ui/format.ts';
  import DateRange from './DateRange.svelte';
  import { withPerson } from './facets.ts';
  import FilterSelect from './FilterSelect.svelte';

  const SEVERAL = -1;

  const custodians = query(['corpus'], () => call('documents.counts', { filter: {}, facet: 'custodian' }));
  const predictions = query(['models'], () => call('documents.counts', { filter: {}, facet: 'prediction' }));
  const { clusters, label, prediction, custodian, people = [] } = $derived(view.filter);
  const clusterIds = $derived(project.run ? [...project.run.clusters.map(({ id }) => id), UNASSIGNED] : []);

  const valuesOf = (counts: { value: string }[] = []): string[] => counts.map(({ value }) => value).sort();

  function describeCluster(id: number): string {
    if (id === SEVERAL) return `Clusters ${clusters?.join(', ') ?? ''}`;
    return `${id === UNASSIGNED ? '' : `${id}. `}${project.clusterName(id)}`;
  }
</script>

<div class="panel">
  <DateRange />
  <FilterSelect
    label="Cluster"
    choices={clusterIds}
    describe={describeCluster}
    value={clusters && clusters.length !== 1 ? SEVERAL : clusters?.[0]}
    onchange={(id) => view.narrow({ clusters: id === undefined ? undefined : [id] })}
  />
  <FilterSelect
    label="Custodian"
    choices={valuesOf(custodians.value)}
    value={custodian}
    onchange={(custodian) => view.narrow({ custodian })}
  />
  <FilterSelect
    label="Label"
    choices={[null, ...valuesOf(project.labels)]}
    describe={(choice) => choice ?? 'Not labelled'}
    value={label}
    onchange={(label) => view.narrow({ label })}
  />
  <FilterSelect
    label="Prediction"
    choices={valuesOf(predictions.value)}
    value={prediction}
    onchange={(prediction) => view.narrow({ prediction })}
  />
  {#if project.kind === 'patent'}
    <Field label="Class">
      <input
        placeholder="Such as A61B8"
        value={view.filter.class ?? ''}
        onchange={({ currentTarget }) => view.narrow({ class: classSymbol(currentTarget.value) })}
      />
    </Field>
  {/if}
  {#if project.overview?.people}
    <div class="wide">
      <PersonPicker
        label={capitalise(project.words.person)}
        except={people}
        onpick={({ id }) => view.go({ filter: withPerson(view.filter, id) })}
      />
    </div>
  {/if}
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
