<script lang="ts">
  import { Bookmark, BookmarkPlus, Pencil, SpellCheck, Table, Trash2 } from 'lucide';
  import type { SavedSearch } from '../../app/protocol/searches.ts';
  import { expandableWords } from '../../app/query/rewrite.ts';
  import { conditionsOf } from '../../app/requests/filter.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { edit } from '../state/edits.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { formatDate } from '../ui/format.ts';
  import Popover from '../ui/Popover.svelte';
  import RenameDialog from '../ui/RenameDialog.svelte';
  import ExpansionsDialog from './ExpansionsDialog.svelte';
  import HitReportDialog from './HitReportDialog.svelte';
  import { openSearch, rememberSearch } from './open.ts';
  import SaveDialog from './SaveDialog.svelte';

  const searches = query(['corpus', 'searches'], () => call('searches.list', {}));
  const saved = $derived(searches.value?.saved ?? []);
  const recent = $derived(searches.value?.recent ?? []);
  let dialog = $state<'save' | 'hits' | 'expansions'>();
  let renamed = $state.raw<SavedSearch>();
  const onclose = (): undefined => (dialog = renamed = undefined);

  function rewrite(text: string): void {
    view.narrow({ query: text });
    rememberSearch(view.filter);
  }
</script>

<Popover icon={Bookmark} label="Searches and hit report">
  {#snippet children(close)}
    {const then = (act: () => unknown) => (): void => {
      close();
      act();
    }}
    <div class="menu stack">
      <div class="row">
        <Button
          small
          icon={BookmarkPlus}
          disabled={conditionsOf(view.filter).length === 0}
          onclick={then(() => (dialog = 'save'))}
        >
          Save this search…
        </Button>
        <Button
          small
          icon={SpellCheck}
          disabled={expandableWords(view.filter.query ?? '').length === 0}
          onclick={then(() => (dialog = 'expansions'))}
        >
          Spellings…
        </Button>
        <Button small icon={Table} onclick={then(() => (dialog = 'hits'))}>Hit report…</Button>
      </div>
      <section aria-label="Saved searches">
        <h3>Saved</h3>
        {#each saved as search (search.id)}
          {const { id, name, description, by, at } = $derived(search)}
          <div class="row">
            <button
              class="search grow"
              title="{description}&#10;Saved by {by}, {formatDate(project.localDate(at))}"
              onclick={then(() => openSearch('saved', id))}
            >
              <strong class="truncate">{name}</strong>
              <span class="muted small truncate">{description}</span>
            </button>
            <Button
              small
              kind="quiet"
              icon={Pencil}
              label="Rename {name}"
              onclick={then(() => (renamed = search))}
            />
            <Button
              small
              kind="quiet"
              icon={Trash2}
              label="Delete {name}"
              onclick={() => edit('edit.deleteSearch', { id })}
            />
          </div>
        {:else}
          <p class="muted small">Search or filter, and then save it under a name.</p>
        {/each}
      </section>
      {#if recent.length > 0}
        <section aria-label="Recent searches">
          <div class="row">
            <h3 class="grow">Recent</h3>
            <button class="link small" onclick={() => attempt(call('searches.clearRecent', {}))}>
              Clear
            </button>
          </div>
          {#each recent as { id, description } (id)}
            <button class="search" title={description} onclick={then(() => openSearch('recent', id))}>
              <span class="truncate">{description}</span>
            </button>
          {/each}
        </section>
      {/if}
    </div>
  {/snippet}
</Popover>

{#if dialog === 'save'}
  <SaveDialog {saved} {onclose} />
{:else if dialog === 'hits'}
  <HitReportDialog {onclose} />
{:else if dialog === 'expansions'}
  {const { query: text = '', ...others } = $derived(view.filter)}
  <ExpansionsDialog {text} filter={others} onrewrite={rewrite} {onclose} />
{:else if renamed}
  {const { id, name } = $derived(renamed)}
  <RenameDialog
    title="Rename the search"
    {name}
    help="What it finds stays the same."
    onrename={(name) => edit('edit.renameSearch', { id, name })}
    {onclose}
  />
{/if}

<style>
  .menu {
    gap: 12px;
    width: 440px;
    padding: 8px;
  }
  section .row {
    gap: 2px;
  }
  h3,
  p {
    padding: 2px 6px;
  }
  .search {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    width: 100%;
    padding: 4px 6px;
    border-radius: var(--radius);
    text-align: left;
  }
  .search:hover {
    background: var(--accent-soft);
  }
</style>
