<script lang="ts">
  import { UTC } from '../../app/wording/time-zone.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import Field from '../ui/Field.svelte';
  import Section from '../ui/Section.svelte';

  const zones = $derived([...new Set([UTC, project.timeZone, ...Intl.supportedValuesOf('timeZone')])]);
  const id = $props.id();
  let typed = $derived(project.timeZone);

  async function choose(): Promise<void> {
    const isChosen = typed.trim() !== '' && typed !== project.timeZone;
    if (!isChosen || !(await edit('edit.timeZone', { zone: typed }))) typed = project.timeZone;
  }
</script>

<Section title="Dates and times">
  <Field
    label="Time zone of this project"
    help="Type a city. Times are shown in its zone, and date filters and timelines count its days. A date without a time stays as it is."
  >
    <input
      list={id}
      bind:value={typed}
      onchange={choose}
      onfocus={({ currentTarget }) => currentTarget.select()}
    />
  </Field>
  <datalist {id}>
    {#each zones as zone (zone)}<option value={zone}>{zone.replaceAll('_', ' ')}</option>{/each}
  </datalist>
</Section>

<style>
  input {
    max-width: 320px;
  }
</style>
