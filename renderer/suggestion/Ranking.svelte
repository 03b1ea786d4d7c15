<script lang="ts">
  import { Download, FilePlus, List, SearchX } from 'lucide';
  import type { DocumentRow } from '../../app/protocol/documents.ts';
  import { type Suggestion, SUGGESTION_METHODS } from '../../app/protocol/suggestion.ts';
  import DocumentLine from '../reader/DocumentLine.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';
  import { formatDate } from '../ui/format.ts';
  import { arrowKeys } from '../ui/keyboard.ts';
  import { type DraftSearch, type Finding, saveList } from './draft-search.svelte.ts';
  import Marks from './Marks.svelte';
  import Reasons from './Reasons.svelte';
  import { untrack } from 'svelte';
  import { countIn } from '../../app/wording/families.ts';

  const { draftSearch, answer }: { draftSearch: DraftSearch; answer: Finding } = $props();
  const outdated = $derived(draftSearch.isOutdated);
  const { request, found } = $derived(answer);
  const { leading, family, itself } = $derived(found.rankings[0]);
  const documents = $derived(leading.map(({ document }) => document));
  const entries = query(DOCUMENT_AREAS, async () => {
    const suggestions = leading;
    const rows = await call('documents.rows', { ids: documents });
    return suggestions.flatMap((suggestion) =>
      rows.filter(({ id }) => id === suggestion.document).map((row) => ({ row, suggestion })),
    );
  });
  const notes = $derived(
    [
      request.method === 'blend' &&
        (found.fittedOn > 0
          ? 'By their words, their subjects and who cites them.'
          : 'By their words and subjects.'),
      request.method && request.method !== 'blend' && `Method: ${SUGGESTION_METHODS[request.method]}.`,
      request.before && `Dated before ${formatDate(Date.parse(request.before))}.`,
      itself && 'The draft is in the project, and is left out.',
      family.length > 0 && `Left out as its own family: ${family.map(({ id }) => id).join(', ')}.`,
      found.undated > 0 && `Left out for want of a date: ${project.count(found.undated)}.`,
    ].filter(Boolean),
  );
  $effect(() => {
    if (request.unit !== view.unit) void untrack(() => draftSearch.followUnit());
  });
  let keeping = $state(false);
</script>

{#if leading.length === 0}
  <Empty
    icon={SearchX}
    title="Nothing to suggest"
    text={request.before
      ? `No ${project.words.document} from before that day shares a word with the text. Try a later day or a longer text.`
      : `No ${project.words.document} shares a word with the text. Try a longer one, in the language of the project.`}
  />
{:else}
  <header>
    <div class="row wrap">
      <h2 class="grow">
        {found.unit
          ? countIn(found.unit, leading.length, project.overview?.mixed)
          : project.count(leading.length)}, likeliest first
      </h2>
      <Button
        small
        kind="quiet"
        icon={List}
        label="Open as a list"
        onclick={() =>
          view.go({ screen: 'documents', filter: { documents }, order: 'listed', document: null })}
      />
      <Button
        small
        kind="quiet"
        icon={FilePlus}
        label="Add the draft to the project"
        disabled={outdated || itself !== null}
        onclick={() => (keeping = true)}
      />
      <Button small icon={Download} disabled={outdated} onclick={() => saveList(answer)}>Save…</Button>
    </div>
    <p class="muted small">{notes.join(' ')}</p>
  </header>
  <Answer to={entries}>
    {#snippet children(shown: { row: DocumentRow; suggestion: Suggestion }[])}
      <ol {@attach arrowKeys}>
        {#each shown as { row, suggestion }, at (row.id)}
          <li class={{ open: row.id === view.document }}>
            <span class="rank number" title="Score {suggestion.score.toPrecision(3)}">
              {at + 1}<i style:--share={suggestion.score / shown[0].suggestion.score}></i>
            </span>
            <button aria-current={row.id === view.document} onclick={() => view.read(row.id)}>
              <DocumentLine {row} />
            </button>
            <Reasons reasons={suggestion.reasons} />
            <Marks {draftSearch} id={suggestion.id} />
          </li>
        {/each}
      </ol>
    {/snippet}
  </Answer>
{/if}

{#if keeping}
  <Dialog
    title="Add the draft to the project?"
    action={{ label: 'Add', run: () => draftSearch.keep(request) }}
    onclose={() => (keeping = false)}
  >
    <p>
      Its text is then stored in the project’s file, and appears in searches and exports until you remove it.
    </p>
  </Dialog>
{/if}

<style>
  header,
  ol {
    max-width: 980px;
  }
  h2 {
    font-size: var(--text-large);
  }
  ol {
    margin-inline: -10px;
  }
  li {
    display: grid;
    grid-template-columns: 26px minmax(0, 1fr) auto;
    gap: 4px 12px;
    padding: 10px;
    border-top: 1px solid var(--line);
  }
  li:hover {
    background: var(--hover);
  }
  li.open {
    background: var(--accent-soft);
  }
  .rank {
    grid-row: span 2;
    color: var(--ink-soft);
    font-weight: 600;
    text-align: center;
  }
  i {
    display: block;
    height: 4px;
    margin-top: 3px;
    border-radius: 2px;
    background: linear-gradient(to right, var(--bar) calc(100% * var(--share)), var(--line) 0);
  }
</style>
