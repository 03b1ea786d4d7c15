<script lang="ts">
  import { Download, FolderOpen } from 'lucide';
  import type { Filter } from '../../app/protocol/filter.ts';
  import { replaceSpans } from '../../app/query/rewrite.ts';
  import { readTermList } from '../../app/query/term-list.ts';
  import { describeHitScope } from '../../app/wording/hit-report.ts';
  import { describeUnread } from '../../app/wording/unread.ts';
  import { followNames, spellClause } from '../search/chips.ts';
  import { toClauses } from '../search/conditions.ts';
  import { call, runJob } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { saveTable } from '../state/save-table.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import JobProgress from '../ui/JobProgress.svelte';
  import ExpansionsDialog from './ExpansionsDialog.svelte';
  import { hitList } from './hit-list.svelte.ts';
  import HitTable from './HitTable.svelte';

  const EXAMPLE = '"price cap"\ncalif* w/10 refund*\nfrom:kean ferc';

  const { onclose }: { onclose: () => void } = $props();
  const list = hitList();
  const names = followNames(() => list.scope);
  const clauses = $derived(toClauses(list.scope));
  const job = $derived(jobs.active('readTerms', 'hitReport'));
  let isFiltered = $state(true);
  let expanded = $state.raw<{ line: number; query: string }>();

  const filter = $derived(isFiltered ? list.scope : {});
  const isCurrent = $derived(
    !list.isOutdated &&
      list.counted?.terms === list.terms &&
      JSON.stringify(list.counted.filter) === JSON.stringify(filter),
  );

  async function pick(): Promise<void> {
    const textFile = (await attempt(call('shell.pick', { what: 'files' })))?.at(0);
    if (textFile !== undefined) await list.read(textFile, filter);
  }

  function rewrite(text: string): void {
    const terms = readTermList(list.terms).filter(({ line }) => line === expanded?.line);
    list.terms = replaceSpans(
      list.terms,
      terms.map(({ start, end }) => ({ start, end, text })),
    );
    void list.count(filter);
  }

  function open(found: Filter): void {
    list.open(found);
    onclose();
  }
</script>

<Dialog title="Hit report" width={920} {onclose}>
  <Field label="Terms, one on each line">
    <textarea bind:value={list.terms} rows={list.counted ? 4 : 10} spellcheck="false" placeholder={EXAMPLE}
    ></textarea>
  </Field>
  {#if clauses.length > 0}
    <label class="row">
      <input type="checkbox" bind:checked={isFiltered} />
      <span class="grow truncate">
        Only within the filter: {clauses.map((clause) => spellClause(clause, names())).join(' · ')}
      </span>
    </label>
  {/if}
  <div class="row">
    <Button
      kind="primary"
      disabled={list.terms.trim() === '' || job !== undefined}
      onclick={() => list.count(filter)}
    >
      Count hits
    </Button>
    <Button icon={FolderOpen} disabled={job !== undefined} onclick={pick}>Open a list…</Button>
    <span class="grow"></span>
    {#if job}
      <JobProgress {job} />
    {:else if isCurrent}
      <Button
        icon={Download}
        onclick={() =>
          saveTable('Hit report', (out) => runJob('hitReport', { terms: list.terms, filter, out }))}
      >
        Save as a workbook…
      </Button>
    {/if}
  </div>
  {#if list.error !== undefined}<Callout tone="error">{list.error}</Callout>{/if}
  {#if list.counted}
    {const { scope } = $derived(list.counted.report)}
    {#if !isCurrent && !job}
      <Callout tone="warning">
        The terms, the filter or the project have changed since these were counted.
      </Callout>
    {/if}
    <p class="muted small">
      {describeHitScope(scope)}
      {#if scope.attachments.total > 0}{describeUnread(scope.attachments)}{/if}
    </p>
    <HitTable
      counted={list.counted}
      disabled={list.isOutdated}
      onopen={open}
      onexpand={isCurrent ? (term) => (expanded = term) : undefined}
    />
  {/if}
</Dialog>

{#if expanded}
  <ExpansionsDialog
    text={expanded.query}
    {filter}
    onrewrite={rewrite}
    onclose={() => (expanded = undefined)}
  />
{/if}
