<script lang="ts">
  import { Pencil, Trash2 } from 'lucide';
  import { WHOLE_PROJECT } from '../../app/protocol/analyses.ts';
  import { TAG_KEYS, type TagView } from '../../app/protocol/tags.ts';
  import { mapNodes } from '../search/conditions.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { announceEdit, edit } from '../state/edits.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { ALT } from '../ui/keyboard.ts';
  import RenameDialog from '../ui/RenameDialog.svelte';

  const { onclose }: { onclose: () => void } = $props();
  let renaming = $state<string>();
  let clearing = $state.raw<TagView>();

  async function rename(tag: string, name: string): Promise<void> {
    const renamed = await attempt(call('edit.renameTag', { tag, name }));
    if (!renamed || renamed.tag === tag) return;
    view.replace({
      filter: mapNodes(view.filter, (node) => (node.tag === tag ? { ...node, tag: renamed.tag } : node)),
    });
    await announceEdit();
  }

  function clear(tag: string): Promise<boolean> {
    return edit('edit.tag', { filter: { analysis: WHOLE_PROJECT, withSetAside: true }, remove: [tag] });
  }
</script>

<Dialog title="Tags" width={560} {onclose}>
  <p class="muted">
    A key gives its tag to what you are reading, or takes it away. Counts are of the whole project.
  </p>
  <ul class="stack">
    {#each project.tags as listed (listed.tag)}
      {const { tag, count, key } = $derived(listed)}
      <li class="row">
        <span class="grow truncate" title={tag}>{tag}</span>
        <span class="muted small number">{project.count(count)}</span>
        <select
          aria-label="Key for {tag}"
          bind:value={() => key, (key) => void edit('edit.tagKey', { tag, key })}
        >
          <option value={null}>No key</option>
          {#each TAG_KEYS as digit (digit)}<option value={digit}>{ALT} {digit}</option>{/each}
        </select>
        <Button small kind="quiet" icon={Pencil} label="Rename {tag}" onclick={() => (renaming = tag)} />
        <Button
          small
          kind="quiet"
          icon={Trash2}
          label="Take {tag} from all {project.words.documents}"
          disabled={count === 0}
          onclick={() => (clearing = listed)}
        />
      </li>
    {/each}
  </ul>
</Dialog>

{#if renaming !== undefined}
  {const tag = $derived(renaming)}
  <RenameDialog
    title="Rename the tag"
    name={tag}
    help="The name of another tag merges the two."
    onrename={(name) => rename(tag, name)}
    onclose={() => (renaming = undefined)}
  />
{:else if clearing}
  {const { tag, count } = $derived(clearing)}
  <Dialog
    title="Take “{tag}” from {project.count(count)}?"
    action={{ label: 'Take it away', run: () => clear(tag) }}
    onclose={() => (clearing = undefined)}
  >
    <p>Their other tags stay, and Undo brings this one back.</p>
  </Dialog>
{/if}

<style>
  ul {
    gap: 6px;
  }
  select {
    width: 100px;
  }
</style>
