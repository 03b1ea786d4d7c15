<script lang="ts">
  import { untrack } from 'svelte';
  import { project } from '../state/project.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { isPlainKey, shortcutKey } from '../ui/keyboard.ts';
  import { reviewChoices } from './choices.svelte.ts';

  const KEYS = 9;

  interface Props {
    /** The prediction that A accepts. */
    proposed: string | null;
    /** No prediction may be shown or accepted. */
    isBlind: boolean;
    /** Null takes the label away. */
    onlabel: (label: string | null) => void;
  }

  const { proposed, isBlind, onlabel }: Props = $props();
  const choices = reviewChoices();
  const acceptable = $derived(isBlind ? null : proposed);
  const unkeyed = $derived(project.labels.filter(({ value }) => !choices.keyed.includes(value)));
  let typed = $state('');
  let field: HTMLInputElement;

  function giveKeys(labels: string[]): void {
    choices.keyed = [...new Set([...choices.keyed, ...labels])].slice(0, KEYS);
  }

  $effect(() => {
    const commonest = project.labels.slice(0, KEYS).map(({ value }) => value);
    untrack(() => giveKeys(commonest.sort()));
  });

  function press(event: KeyboardEvent): void {
    // A key that is held down would label documents that nobody has read.
    if (!isPlainKey(event) || event.repeat) return;
    // By the key's place, since some keyboards need Shift for digits.
    const digit = Number(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1]);
    if (digit === 0) onlabel(null);
    else if (digit <= choices.keyed.length) onlabel(choices.keyed[digit - 1]);
    else if (shortcutKey(event) === 'a' && acceptable !== null) onlabel(acceptable);
    else if (shortcutKey(event) === 'n') field.focus();
    else return;
    event.preventDefault();
  }

  function addLabel(event: SubmitEvent): void {
    event.preventDefault();
    const name = typed.trim();
    if (name === '') return;
    const label =
      project.labels.find(({ value }) => value.toLowerCase() === name.toLowerCase())?.value ?? name;
    typed = '';
    field.blur();
    giveKeys([label]);
    onlabel(label);
  }
</script>

<svelte:window onkeydown={press} />

<div class="row wrap" role="group" aria-label="Labels">
  {#each choices.keyed as label, index (label)}
    <Button title={label} onclick={() => onlabel(label)}>
      <kbd>{index + 1}</kbd> <span class="truncate">{label}</span>
    </Button>
  {/each}
  <form class="grow" onsubmit={addLabel}>
    <kbd aria-hidden="true">N</kbd>
    <input
      type="text"
      bind:this={field}
      bind:value={typed}
      aria-label="New label"
      list={unkeyed.length > 0 ? 'unkeyed-labels' : undefined}
      placeholder={choices.keyed.length > 0
        ? unkeyed.length > 0
          ? 'Another label'
          : 'New label'
        : 'Type a first label, such as Relevant, and press Enter'}
      onkeydown={({ key }) => key === 'Escape' && field.blur()}
    />
    <datalist id="unkeyed-labels">
      {#each unkeyed as { value } (value)}<option {value}></option>{/each}
    </datalist>
  </form>
  {#if project.overview?.model && !isBlind}
    <Button
      kind="quiet"
      title="Accept the prediction"
      disabled={acceptable === null}
      onclick={() => onlabel(acceptable)}
    >
      <kbd>A</kbd> Accept
    </Button>
  {/if}
  {#if choices.keyed.length > 0}
    <Button kind="quiet" title="Take the label away" onclick={() => onlabel(null)}><kbd>0</kbd> None</Button>
  {/if}
</div>

<style>
  div {
    flex: none;
    gap: 6px;
    padding: 10px 12px 10px 20px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }

  div > :global(button) {
    padding-left: 5px;
  }

  span {
    max-width: 180px;
  }

  form {
    position: relative;
    min-width: 120px;
  }

  form kbd {
    position: absolute;
    top: 5px;
    left: 6px;
  }

  input[type='text'] {
    width: 100%;
    max-width: 400px;
    padding-left: 32px;
  }
</style>
