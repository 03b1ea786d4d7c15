<script lang="ts">
  import { describeQuery } from '../../app/query/describe.ts';
  import { QueryError } from '../../app/query/error.ts';
  import type { Query } from '../../app/query/tree.ts';

  interface Props {
    reading: Query | Error | undefined;
    /** Until Enter is pressed, a query that cannot be read may only be unfinished. */
    refused: boolean;
  }

  const CONTEXT = 40;
  const EXAMPLES = [
    ['"price cap"', 'a phrase'],
    ['price w/5 cap', 'near each other'],
    ['calif*', 'any ending'],
    ['kean~', 'one slip of spelling'],
    ['filetype:pdf', 'attached'],
    ['(gas OR coal) NOT ash', ''],
  ];

  const { reading, refused }: Props = $props();
</script>

{#if reading === undefined}
  <p class="row wrap muted examples">
    {#each EXAMPLES as [example, meaning] (example)}<span><code>{example}</code> {meaning}</span>{/each}
  </p>
{:else if !(reading instanceof Error)}
  <p>{describeQuery(reading)}</p>
{:else if refused}
  <div role="alert">
    {#if reading instanceof QueryError}
      {const { query, place } = $derived(reading)}
      <p>
        <code>
          {query.slice(Math.max(0, place.start - CONTEXT), place.start)}<mark>
            {query.slice(place.start, place.end)}
          </mark>{query.slice(place.end, place.end + CONTEXT)}
        </code>
      </p>
    {/if}
    <p class="problem">{reading.message}</p>
  </div>
{:else}
  <p class="muted">{reading.message}</p>
{/if}

<style>
  p {
    max-height: 9em;
    padding: 5px 9px;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
  .examples {
    gap: 2px 14px;
  }
  code {
    color: var(--ink);
  }
  mark {
    background: var(--danger-soft);
    text-decoration: underline wavy var(--danger);
  }
  .problem {
    color: var(--danger);
  }
</style>
