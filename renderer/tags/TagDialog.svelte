<script lang="ts">
  import { describeUnseen } from '../../app/wording/tags.ts';
  import { exactly } from '../documents/chosen.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import { formatNumber } from '../ui/format.ts';
  import { focusSoon } from '../ui/keyboard.ts';
  import Segments from '../ui/Segments.svelte';

  const { documents, onclose }: { documents: Int32Array; onclose: () => void } = $props();

  const MOST_OFFERED = 12;

  let action = $state<'add' | 'remove'>('add');
  let typed = $state('');
  let threads = $state(false);
  const adds = $derived(action === 'add');
  const wanted = $derived(typed.trim().toLowerCase());
  const offered = $derived(project.tags.filter(({ tag }) => tag.toLowerCase().includes(wanted)));
  const request = $derived({ filter: exactly(documents), [action]: wanted === '' ? [] : [typed], threads });
  const preview = query(['corpus', 'tags'], () => call('tags.preview', request));
  const change = $derived(preview.value && [...preview.value.added, ...preview.value.removed].at(0));
  const count = $derived(change?.count ?? 0);
</script>

<Dialog
  title="Tag {project.count(documents.length)}"
  action={{
    label: count === 0 ? 'Apply' : `${adds ? 'Add to' : 'Take from'} ${project.count(count)}`,
    disabled: preview.loading || count === 0,
    run: () => edit('edit.tag', request),
  }}
  {onclose}
>
  <Segments
    label="Change"
    options={[
      { value: 'add', label: 'Add a tag' },
      { value: 'remove', label: 'Take a tag away' },
    ]}
    bind:value={action}
  />
  <Field label="Tag name"><input bind:value={typed} {@attach focusSoon} /></Field>
  {#if offered.length > 0}
    <div class="row wrap" role="group" aria-label="Tags in use">
      {#each offered.slice(0, MOST_OFFERED) as { tag } (tag)}
        <Button small title={tag} onclick={() => (typed = tag)}><span class="truncate">{tag}</span></Button>
      {/each}
    </div>
  {/if}
  {#if project.kind === 'mail' || project.kind === 'patent'}
    <label class="row">
      <input type="checkbox" bind:checked={threads} />With the rest of each {project.words.group}
    </label>
  {/if}
  <div role="status">
    {#if preview.error !== undefined}
      <Callout tone="warning">{preview.error}</Callout>
    {:else if preview.value}
      {const { matched, fromThreads } = $derived(preview.value)}
      {const unchanged = $derived(matched + fromThreads - count)}
      <Callout>
        {formatNumber(matched)} selected{threads
          ? `, and ${formatNumber(fromThreads)} more from the rest of each ${project.words.group}${describeUnseen(preview.value)}`
          : ''}.
        {#if change}
          “{change.tag}” will be {adds ? 'added to' : 'taken from'}
          {project.count(count)}{unchanged > 0
            ? `; ${formatNumber(unchanged)} ${adds ? 'had it already' : 'did not have it'}`
            : ''}. Other tags and labels stay.
        {/if}
      </Callout>
    {/if}
  </div>
</Dialog>

<style>
  span {
    max-width: 180px;
  }
</style>
