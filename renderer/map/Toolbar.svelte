<script lang="ts">
  import { LassoSelect, Maximize, Minus, Plus, ScanSearch } from 'lucide';
  import { project } from '../state/project.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { capitalise } from '../ui/format.ts';
  import Switch from '../ui/Switch.svelte';
  import type { Camera } from './camera.svelte.ts';
  import type { ColourBy } from './colouring.ts';
  import { preferences } from './preferences.svelte.ts';

  interface Props {
    camera: Camera;
    colourBy: ColourBy;
    /** Which colourings the project has anything for. */
    offered: Record<ColourBy, boolean>;
    lassoing: boolean;
    /** Absent while nothing is chosen. */
    onzoom?: () => void;
  }

  let { camera, colourBy, offered, lassoing = $bindable(), onzoom }: Props = $props();
</script>

<header class="row">
  <label class="row">
    <span class="muted">Colour by</span>
    <select bind:value={() => colourBy, (by) => (preferences.colourBy = by)}>
      {#each Object.entries(offered) as [value, isOffered] (value)}
        <option {value} disabled={!isOffered}>{capitalise(value)}</option>
      {/each}
    </select>
  </label>
  {#if project.overview?.people}<Switch label="People" bind:checked={preferences.showsPeople} />{/if}
  {#if offered.date}<Switch label="Over time" bind:checked={preferences.showsTime} />{/if}
  <span class="grow"></span>
  <div class="row" role="group" aria-label="Map tools">
    <Button
      kind={lassoing ? 'primary' : 'quiet'}
      icon={LassoSelect}
      label="Select an area (Shift and drag)"
      aria-pressed={lassoing}
      onclick={() => (lassoing = !lassoing)}
    />
    <Button
      kind="quiet"
      icon={ScanSearch}
      label="Zoom to the neighbourhood (Enter)"
      disabled={!onzoom}
      onclick={onzoom}
    />
    <Button kind="quiet" icon={Minus} label="Zoom out (−)" repeats onclick={() => camera.zoomBy(1 / 1.6)} />
    <Button kind="quiet" icon={Plus} label="Zoom in (+)" repeats onclick={() => camera.zoomBy(1.6)} />
    <Button kind="quiet" icon={Maximize} label="Show the whole map (0)" onclick={() => camera.showAll()} />
  </div>
</header>

<style>
  header {
    flex: none;
    gap: 4px 16px;
    flex-wrap: wrap;
    min-height: 44px;
    padding: 4px 8px 4px 14px;
    border-bottom: 1px solid var(--line);
    white-space: nowrap;
  }
  select {
    width: 116px;
  }
  div {
    flex: none;
    gap: 2px;
  }
</style>
