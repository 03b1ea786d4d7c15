<script lang="ts">
  import { untrack } from 'svelte';
  import { project } from '../state/project.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { isTyping } from '../ui/keyboard.ts';

  const KEYS = 9;

  interface Props {
    /** The prediction that A accepts. */
    proposed: string | null;
    /** Null takes the label away. */
    onlabel: (label: string | null) => void;
    onmove: (step: 1 | -1) => void;
  }

  const { proposed, onlabel, onmove }: Props = $props();

  /** A label keeps its key while the analyst works, however its count changes. */
  let keyed = $state.raw<string[]>([]);
  $effect(() => {
    const commonest = project.labels.slice(0, KEYS).map(({ value }) => value);
    keyed = [...new Set([...untrack(() => keyed), ...commonest.sort()])].slice(0, KEYS);
  });

  let typed = $state('');
  let field: HTMLInputElement;

  function press(event: KeyboardEvent): void {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (modified || isTyping(event.target) || document.querySelector('dialog[open], :popover-open')) return;
    // By the key's place, since some keyboards need Shift for digits.
    const digit = Number(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1]);
    if (digit === 0) onlabel(null);
    else if (digit <= keyed.length) onlabel(keyed[digit - 1]);
    else if (event.key === 'a' && proposed !== null) onlabel(proposed);
    else if (event.key === 'j' || event.key === 'k') onmove(event.key === 'j' ? 1 : -1);
    else if (event.key === 'n') field.focus();
    else return;
    event.preventDefault();
  }

  function addLabel(event: SubmitEvent): void {
    event.preventDefault();
    const name = typed.trim();
    if (name === '') return;
    onlabel(project.labels.find(({ value }) => value.toLowerCase() === name.toLowerCase())?.value ?? name);
    typed = '';
    field.blur();
  }
</script>

<svelte:window onkeydown={press} />

<div class="row wrap" role="group" aria-label="Labels">
  {#each keyed as label, index (label)}
    <Button onclick={() => onlabel(label)}><kbd>{index + 1}</kbd> {label}</Button>
  {/each}
  {#if proposed !== null}<Button kind="quiet" onclick={() => onlabel(proposed)}>
      <kbd>A</kbd> Accept the prediction
    </Button>{/if}
  {#if keyed.length > 0}<Button kind="quiet" onclick={() => onlabel(null)}><kbd>0</kbd> No label</Button>{/if}
  <form onsubmit={addLabel}>
    <input
      bind:this={field}
      bind:value={typed}
      aria-label="New label"
      placeholder="New label (N), then Enter"
    />
  </form>
</div>

<style>
  div {
    flex: none;
    padding: 10px 20px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }
  input {
    width: 190px;
  }
</style>
