<script lang="ts">
  import { describeLabelConflict } from '../../app/wording/importing.ts';
  import type { LedgerSummary } from '../../app/protocol/ledger.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import { capitalise, fileName, plural } from '../ui/format.ts';
  import Pager from '../ui/Pager.svelte';
  import Tabs from '../ui/Tabs.svelte';
  import { COLUMNS, type Listing } from './columns.ts';
  import SourceActions from './SourceActions.svelte';

  interface Props {
    ledger: LedgerSummary;
    chosen: { listing: Listing; input?: string } | undefined;
  }

  interface Entry {
    path: string;
    where: string;
    what: string;
    document?: number | null;
    /** It can be read again or taken out. */
    isFile?: boolean;
  }

  const LIMIT = 50;

  let { ledger, chosen = $bindable() }: Props = $props();
  const input = $derived(chosen?.input);
  const inputs = $derived(ledger.inputs.filter((tally) => input === undefined || tally.input === input));
  const total = (key: Exclude<keyof (typeof inputs)[0], 'input' | 'formats'>): number =>
    inputs.reduce((sum, tally) => sum + tally[key], 0);

  /** What went wrong comes first. */
  const tabs = $derived<{ value: Listing; label: string; count: number }[]>([
    ...(total('labelConflicts') > 0
      ? [{ value: 'conflicts' as const, label: 'Label conflicts', count: total('labelConflicts') }]
      : []),
    ...COLUMNS.filter(({ key }) => key !== 'kept' && key !== 'found')
      .toReversed()
      .map(({ listing, title, key }) => ({ value: listing, label: title, count: total(key) })),
    { value: 'skipped', label: 'Skipped files', count: total('skippedFiles') },
    { value: 'files', label: 'Files read', count: total('files') - total('skippedFiles') },
    { value: 'found', label: 'All records', count: total('found') },
  ]);
  const tab = $derived(
    tabs.find(({ value, count }) => (chosen ? value === chosen.listing : count > 0)) ?? tabs[0],
  );
  let page = $derived({ listing: tab.value, input, offset: 0 });

  async function list({ listing, ...rest }: typeof page): Promise<Entry[]> {
    // The one more tells whether another page follows.
    const range = { ...rest, limit: LIMIT + 1 };
    if (listing === 'skipped') {
      return (await call('ledger.skipped', range)).map(({ path, reason }) => ({
        path,
        where: '',
        what: reason,
      }));
    }
    if (listing === 'conflicts') {
      return (await call('ledger.labelConflicts', range)).map((conflict) => ({
        path: conflict.source,
        where: conflict.position,
        what: `${conflict.title || conflict.key}: ${describeLabelConflict(conflict)}`,
        document: conflict.document,
      }));
    }
    if (listing === 'files') {
      const sources = await call('ledger.sources', range);
      return sources.map(({ path, format, found, kept, versionOf }) => ({
        path,
        where: format,
        isFile: versionOf === null,
        what:
          found > 0
            ? `${plural(found, 'record')}, ${plural(kept, 'kept', 'kept')}`
            : 'Links, labels or no records',
      }));
    }
    const lines = await call('ledger.records', {
      ...range,
      outcome: listing === 'found' ? undefined : listing,
    });
    return lines.map(({ source, position, reason, outcome, document, records }) => ({
      path: source,
      where: position,
      what: `${records > 1 ? `${plural(records, 'record')}: ` : ''}${reason || capitalise(outcome)}`,
      document,
    }));
  }

  const entries = query(['corpus'], () => list(page));
  /** One line may stand for many records, so the last page can come sooner than the tab's count says. */
  const lineCount = $derived(
    entries.value && !entries.loading && entries.value.length <= LIMIT
      ? page.offset + entries.value.length
      : tab.count,
  );

  let listed: HTMLElement;

  /** In a short window, the list is out of sight of the numbers that open it. */
  export function reveal(): void {
    listed.scrollIntoView({ block: 'nearest' });
  }

  function shorten(path: string): string {
    const root = ledger.inputs.find((tally) => path.startsWith(tally.input))?.input;
    return root === undefined ? path : fileName(root) + path.slice(root.length);
  }
</script>

<div class="stack" bind:this={listed}>
  <Tabs label="Details" {tabs} bind:value={() => tab.value, (listing) => (chosen = { listing, input })}>
    {#if input !== undefined}
      <p class="muted small">
        Only from {fileName(input)}.
        <button class="link" onclick={() => (chosen = { listing: tab.value })}>Show all sources</button>
      </p>
    {/if}
    <Answer to={entries}>
      {#snippet children(rows)}
        <table>
          <tbody>
            {#each rows.slice(0, LIMIT) as { path, where, what, document = null, isFile }, index (index)}
              <tr>
                <th scope="row" title={path}>{shorten(path)} <span class="muted">{where}</span></th>
                <td class="muted">{what}</td>
                <td class="number">
                  {#if document !== null}<button class="link" onclick={() => view.read(document)}>
                      Read
                    </button>{/if}
                  {#if isFile}<SourceActions source={path} />{/if}
                </td>
              </tr>
            {:else}
              <tr><td class="muted">None.</td></tr>
            {/each}
          </tbody>
        </table>
      {/snippet}
    </Answer>
    <Pager
      limit={LIMIT}
      total={lineCount}
      bind:offset={() => page.offset, (offset) => (page = { ...page, offset })}
    />
  </Tabs>
</div>

<style>
  div {
    gap: 6px;
    /* Room for rows that are still on their way when it is scrolled to. */
    min-height: 240px;
  }
  th,
  td {
    overflow-wrap: anywhere;
  }
  th {
    width: 45%;
  }
  th span {
    margin-left: 6px;
  }
</style>
