<script lang="ts">
  import { X } from 'lucide';
  import type { LabelKey } from '../../app/protocol/review.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { digitOf, isPlainKey, shortcutKey } from '../ui/keyboard.ts';

  interface Props {
    keyed: LabelKey[];
    /** The prediction that A accepts. */
    proposed: string | null;
    /** No prediction may be shown or accepted. */
    isBlind: boolean;
    /** Null takes the label away. */
    onlabel: (label: string | null) => void;
  }

  const { keyed, proposed, isBlind, onlabel }: Props = $props();
  const used = $derived(project.labels.map(({ value }) => value));
  const acceptable = $derived(isBlind ? null : proposed);
  const unkeyed = $derived(used.filter((name) => !keyed.some(({ label }) => label === name)));
  let typed = $state('');
  let field: HTMLInputElement;

  function press(event: KeyboardEvent): void {
    // A key that is held down would label documents that nobody has read.
    if (!isPlainKey(event) || event.repeat) return;
    const digit = digitOf(event);
    const chosen = keyed.find(({ key }) => key === digit);
    if (digit === 0) onlabel(null);
    else if (chosen) onlabel(chosen.label);
    else if (shortcutKey(event) === 'a' && acceptable !== null) onlabel(acceptable);
    else if (shortcutKey(event) === 'n') field.focus();
    else return;
    event.preventDefault();
  }

  /** The second click of a double click would fall on the next document. */
  function click({ detail }: MouseEvent, label: string | null): void {
    if (detail < 2) onlabel(label);
  }

  function addLabel(event: SubmitEvent): void {
    event.preventDefault();
    const name = typed.trim();
    if (name === '') return;
    const label =
      [...keyed.map(({ label }) => label), ...used].find(
        (known) => known.toLowerCase() === name.toLowerCase(),
      ) ?? name;
    typed = '';
    field.blur();
    onlabel(label);
  }
</script>

<svelte:window onkeydown={press} />

<div class="row wrap" role="group" aria-label="Labels">
  {#each keyed as { key, label } (key)}
    <Button title={label} onclick={(event) => click(event, label)}>
      <kbd>{key}</kbd> <span class="truncate">{label}</span>
    </Button>
    {#if !used.includes(label)}
      <Button
        small
        kind="quiet"
        icon={X}
        label="Free key {key}: nothing has this label"
        onclick={() => attempt(call('review.freeKey', { key }))}
      />
    {/if}
  {/each}
  <form class="grow" onsubmit={addLabel}>
    <kbd aria-hidden="true">N</kbd>
    <input
      type="text"
      bind:this={field}
      bind:value={typed}
      aria-label="New label"
      list={unkeyed.length > 0 ? 'unkeyed-labels' : undefined}
      placeholder={keyed.length > 0
        ? unkeyed.length > 0
          ? 'Another label'
          : 'New label'
        : 'Type a first label, such as Relevant, and press Enter'}
      onkeydown={({ key }) => key === 'Escape' && field.blur()}
    />
    <datalist id="unkeyed-labels">
      {#each unkeyed as value (value)}<option {value}></option>{/each}
    </datalist>
  </form>
  {#if project.overview?.model && !project.overview.isTagModel && !isBlind}
    <Button
      kind="quiet"
      title="Accept the prediction"
      disabled={acceptable === null}
      onclick={(event) => click(event, acceptable)}
    >
      <kbd>A</kbd> Accept
    </Button>
  {/if}
  {#if keyed.length > 0}
    <Button kind="quiet" title="Take the label away" onclick={(event) => click(event, null)}>
      <kbd>0</kbd> None
    </Button>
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
