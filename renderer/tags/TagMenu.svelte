<script lang="ts">
  import { Check, Hash, Plus, Settings2 } from 'lucide';
  import type { DocumentRow } from '../../app/protocol/documents.ts';
  import { exactly } from '../documents/chosen.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import Icon from '../ui/Icon.svelte';
  import { ALT, arrowKeys, focusSoon, isPlainKey, isTyping, shortcutKey } from '../ui/keyboard.ts';
  import Popover from '../ui/Popover.svelte';
  import ManageTags from './ManageTags.svelte';

  /** `isCurrent` is false while another document is on its way, when a key would tag the wrong one. */
  const { row, isCurrent }: { row: DocumentRow; isCurrent: boolean } = $props();
  const id = $props.id();

  let typed = $state('');
  let managing = $state(false);
  const wanted = $derived(typed.trim().toLowerCase());
  const matching = $derived(project.tags.filter(({ tag }) => tag.toLowerCase().includes(wanted)));
  const existing = $derived(matching.find(({ tag }) => tag.toLowerCase() === wanted));

  function toggle(tag: string): void {
    const change = row.tags.includes(tag) ? { remove: [tag] } : { add: [tag] };
    void edit('edit.tag', { filter: exactly([row.id]), ...change });
  }

  // Bare digits are Review's labels, so a tag's key has Alt on every screen.
  function press(event: KeyboardEvent): void {
    const keyed = project.tags.find(({ key }) => event.code === `Digit${key}`);
    const isAlt = event.altKey && !event.ctrlKey && !event.metaKey;
    const isFree = !isTyping(event.target) && !document.querySelector('dialog[open]');
    if (!isCurrent || event.repeat) return;
    if (keyed && isAlt && isFree) toggle(keyed.tag);
    else if (shortcutKey(event) === 't' && isPlainKey(event)) document.getElementById(id)?.click();
    else return;
    event.preventDefault();
  }
</script>

<svelte:window onkeydown={press} />

<Popover {id} small icon={Hash} text="Tags" title="Tags (T)" onclick={() => (typed = '')}>
  {#snippet children(close)}
    <form
      onsubmit={(event) => {
        event.preventDefault();
        if (wanted === '') return;
        close();
        if (!existing || !row.tags.includes(existing.tag)) toggle(typed);
      }}
      {@attach arrowKeys}
    >
      <input aria-label="Tag name" placeholder="Find or make a tag" bind:value={typed} {@attach focusSoon} />
      {#each matching as { tag, key } (tag)}
        {const has = $derived(row.tags.includes(tag))}
        <button type="button" class="row" aria-pressed={has} onclick={() => toggle(tag)}>
          <span class={['row', { absent: !has }]}><Icon icon={Check} size={14} /></span>
          <span class="grow truncate" title={tag}>{tag}</span>
          {#if key !== null}<kbd>{ALT} {key}</kbd>{/if}
        </button>
      {/each}
      {#if wanted !== '' && !existing}
        <button class="row">
          <Icon icon={Plus} size={14} /><span class="truncate">New tag “{typed.trim()}”</span>
        </button>
      {/if}
      {#if project.tags.length > 0}
        <button
          type="button"
          class="row muted"
          onclick={() => {
            close();
            managing = true;
          }}
        >
          <Icon icon={Settings2} size={14} />Rename tags or change keys…
        </button>
      {/if}
    </form>
  {/snippet}
</Popover>

{#if managing}<ManageTags onclose={() => (managing = false)} />{/if}

<style>
  form {
    display: flex;
    flex-direction: column;
    width: 260px;
  }
  input {
    margin: 4px;
  }
  button {
    padding: 6px 10px;
    border-radius: var(--radius);
    text-align: left;
  }
  button:hover {
    background: var(--accent-soft);
  }
  kbd {
    flex: none;
  }
  .absent {
    visibility: hidden;
  }
</style>
