<script lang="ts">
  import { project } from '../state/project.svelte.ts';
  import Field from '../ui/Field.svelte';
  import { capitalise, formatPercent } from '../ui/format.ts';

  let { balance = $bindable() }: { balance: number } = $props();
  const { links } = $derived(project.words);
</script>

<div>
  <Field label="What makes {project.words.documents} belong together">
    <input
      type="range"
      min="0"
      max="1"
      step="0.01"
      aria-valuetext="{formatPercent(1 - balance)} words, {formatPercent(balance)} {links}"
      bind:value={balance}
    />
  </Field>
  <p class="row muted small">
    <span class="grow">Words {formatPercent(1 - balance)}</span>
    <span>{capitalise(links)} {formatPercent(balance)}</span>
  </p>
</div>

<style>
  input {
    height: 4px;
    margin-block: 9px;
    border-radius: 2px;
    outline-offset: 6px;
    background: var(--line-strong);
    appearance: none;
  }
  input::-webkit-slider-thumb {
    width: 16px;
    height: 16px;
    border: 4px solid var(--accent);
    border-radius: 50%;
    background: var(--surface);
    appearance: none;
    cursor: grab;
  }
</style>
