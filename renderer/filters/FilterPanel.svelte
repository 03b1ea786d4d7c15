<script lang="ts">
  import { UNASSIGNED } from '../../app/protocol/filter.ts';
  import { classSymbol } from '../../app/protocol/publications.ts';
  import { formatDay } from '../../app/protocol/wording.ts';
  import PersonPicker from '../people/PersonPicker.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Field from '../ui/Field.svelte';
  import { capitalise } from '../ui/format.ts';
  import { withPerson } from './facets.ts';
  import FilterSelect from './FilterSelect.svelte';

  const DAY_MS = 86_400_000;

  const custodians = query(['corpus'], () => call('documents.counts', { filter: {}, facet: 'custodian' }));
  const predictions = query(['models'], () => call('documents.counts', { filter: {}, facet: 'prediction' }));
  const { since, until, clusters, label, prediction, custodian, people = [] } = $derived(view.filter);
  const clusterIds = $derived(project.run ? [...project.run.clusters.map(({ id }) => id), UNASSIGNED] : []);

  const valuesOf = (counts: { value: string }[] = []): string[] => counts.map(({ value }) => value).sort();

  /** A year that is still being typed is no date yet. */
  function setDay(end: 'since' | 'until', { value, valueAsNumber }: HTMLInputElement): void {
    if (value.startsWith('0')) return;
    view.narrow({ [end]: value === '' ? undefined : valueAsNumber + (end === 'until' ? DAY_MS : 0) });
  }
</script>

<div class="panel">
  <Field label="First day">
    <input
      type="date"
      max="9999-12-31"
      class={{ blank: since === undefined }}
      value={formatDay(since ?? null)}
      onchange={({ currentTarget }) => setDay('since', currentTarget)}
    />
  </Field>
  <Field label="Last day">
    <input
      type="date"
      max="9999-12-31"
      class={{ blank: until === undefined }}
      value={formatDay(until === undefined ? null : until - 1)}
      onchange={({ currentTarget }) => setDay('until', currentTarget)}
    />
  </Field>
  <FilterSelect
    label="Cluster"
    choices={clusterIds}
    describe={(id) => `${id === UNASSIGNED ? '' : `${id}. `}${project.clusterName(id)}`}
    value={clusters?.[0]}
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
