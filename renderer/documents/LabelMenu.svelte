<script lang="ts">
  import { Check, Eraser, Plus, Tag } from 'lucide';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import Icon from '../ui/Icon.svelte';
  import { arrowKeys, focusSoon } from '../ui/keyboard.ts';
  import Popover from '../ui/Popover.svelte';
  import ReplaceLabels from './ReplaceLabels.svelte';

  /** `current` is the label of a single document, and is left out for several. */
  const { documents, current }: { documents: Int32Array | number[]; current?: string | null } = $props();

  const MOST_OFFERED = 12;

  let labelling = $state<ReplaceLabels>();
  let typed = $state('');
  const wanted = $derived(typed.trim().toLowerCase());
  const matching = $derived(
    project.labels.map(({ value }) => value).filter((label) => label.toLowerCase().includes(wanted)),
  );
  const existing = $derived(matching.find((label) => label.toLowerCase() === wanted));
</script>

<Popover small icon={Tag} text={current ?? 'Label'} aria-label={current ? `Label: ${current}` : 'Label'}>
  {#snippet children(close)}
    {const apply = (label: string | null): void => {
      close();
      typed = '';
      void labelling?.request(documents, label);
    }}
    <form
      onsubmit={(event) => {
        event.preventDefault();
        if (wanted !== '') apply(existing ?? typed.trim());
      }}
      {@attach arrowKeys}
    >
      <input
        aria-label="Label name"
        placeholder="Find or make a label"
        bind:value={typed}
        {@attach focusSoon}
      />
      {#each matching.slice(0, MOST_OFFERED) as label (label)}
        <button type="button" class="row" onclick={() => apply(label)}>
          <Icon icon={label === current ? Check : Tag} size={14} /><span class="truncate">{label}</span>
        </button>
      {/each}
      {#if wanted !== '' && existing === undefined}
        <button class="row">
          <Icon icon={Plus} size={14} /><span class="truncate">New label “{typed.trim()}”</span>
        </button>
      {/if}
      {#if current !== null && project.labels.length > 0}
        <button type="button" class="row" onclick={() => apply(null)}>
          <Icon icon={Eraser} size={14} />No label
        </button>
      {/if}
    </form>
  {/snippet}
</Popover>
<ReplaceLabels
  bind:this={labelling}
  onlabel={(documents, label) => edit('edit.label', { documents, label })}
/>

<style>
  form {
    display: flex;
    flex-direction: column;
    width: 240px;
  }
  input {
    margin: 4px;
  }
  button {
    padding: 6px 10px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--accent-soft);
  }
</style>
