<script lang="ts">
  import type { Unit } from '../../app/protocol/families.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Segments from '../ui/Segments.svelte';

  const UNITS: { value: Unit; label: string }[] = [
    { value: 'family', label: 'Families' },
    { value: 'publication', label: 'Publications' },
  ];
</script>

{#if project.unit}<Segments label="Count" options={UNITS} bind:value={view.unit} />{/if}
