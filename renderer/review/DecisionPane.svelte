<script lang="ts">
  import Reader from '../reader/Reader.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { digitOf, isPlainKey, shortcutKey } from '../ui/keyboard.ts';
  import JudgingPane from './JudgingPane.svelte';
  import type { DecisionQueue } from './tag-queue.svelte.ts';

  /** The document being decided, and the keys that decide it. */
  const { id, tags, queue }: { id: number; tags: string[]; queue: DecisionQueue } = $props();
  let reader = $state<Reader>();
  const shown = $derived(reader?.shownDocument());
  /** Until the document is on screen, a key would decide what nobody has read. */
  const isReady = $derived(shown?.id === id && !queue.isBusy);
  const isSeveral = $derived(tags.length > 1);
  let ticks = $state.raw<{ id: number; tags: string[] }>();
  const ticked = $derived(ticks?.id === id ? ticks.tags : tags.filter((tag) => shown?.tags.includes(tag)));
  /** A document may be here for one tag and have another already, which a no must not take away unasked. */
  const kept = $derived(isSeveral ? ticked.filter((tag) => shown?.tags.includes(tag)) : []);
  const noes = query(['tags'], () => {
    const document = id;
    return call('queue.noes', { document }).then((tags) => ({ document, tags }));
  });
  const refused = $derived(
    noes.value?.document === id ? noes.value.tags.filter((tag) => tags.includes(tag)) : [],
  );

  function toggle(tag: string | undefined): void {
    if (!isReady || !isSeveral || tag === undefined) return;
    ticks = { id, tags: tags.filter((other) => ticked.includes(other) !== (other === tag)) };
  }

  function answer(isYes: boolean): void {
    const yes = isYes ? (isSeveral ? ticked : tags) : kept;
    if (!isReady || (isYes && yes.length === 0)) return;
    const no = tags.filter((tag) => !yes.includes(tag));
    ticks = undefined;
    void queue.answer(id, yes, no);
  }

  function press(event: KeyboardEvent): void {
    // A key that is held down would decide documents that nobody has read.
    if (!isPlainKey(event) || event.repeat) return;
    const [key, digit] = [shortcutKey(event), digitOf(event)];
    if (key === 'y' || key === 'n') answer(key === 'y');
    else if (digit) toggle(tags.at(digit - 1));
    else return;
    event.preventDefault();
  }
</script>

<svelte:window onkeydown={press} />

<JudgingPane {isReady} {reader} keys={{ j: () => queue.move?.(1), k: () => queue.move?.(-1) }}>
  <div class="row wrap" role="group" aria-label="Decision">
    {#if isSeveral}
      {#each tags as tag, at (tag)}
        <Button
          title={tag}
          kind={ticked.includes(tag) ? 'primary' : 'plain'}
          aria-pressed={ticked.includes(tag)}
          onclick={() => toggle(tag)}
        >
          <kbd>{at + 1}</kbd> <span class="truncate">{tag}</span>
        </Button>
      {/each}
      <span class="grow muted small">
        {#if refused.length > 0}Answered no: {refused.join(', ')}{/if}
      </span>
    {:else}
      <strong class="truncate">{tags[0]}?</strong>
    {/if}
    <Button disabled={isSeveral && ticked.length === 0} onclick={() => answer(true)}>
      <kbd>Y</kbd>
      {isSeveral ? 'Yes to these' : 'Yes'}
    </Button>
    <Button onclick={() => answer(false)}>
      <kbd>N</kbd>
      {kept.length > 0 ? 'No to the rest' : isSeveral ? 'No to all' : 'No'}
    </Button>
    {#if !isSeveral && refused.length > 0}<span class="muted small">Answered no</span>{/if}
  </div>
  <Reader bind:this={reader} {id} closable={false} />
  {#snippet footer()}
    {#if queue.move}
      <span><kbd>J</kbd> <kbd>K</kbd> Skip, previous</span>
    {:else}
      <span>Drawn at random, so it cannot be skipped</span>
    {/if}
    <span><kbd>Space</kbd> Read on</span>
  {/snippet}
</JudgingPane>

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

  strong {
    margin-right: 8px;
  }

  .truncate {
    max-width: 240px;
  }
</style>
