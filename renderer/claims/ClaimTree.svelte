<script lang="ts">
  import type { ClaimNode } from '../../app/protocol/claims.ts';
  import type { DocumentView, Span } from '../../app/protocol/documents.ts';
  import { markable, marks } from '../findings/marks.svelte.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import { plural } from '../ui/format.ts';
  import Highlighted from '../ui/Highlighted.svelte';
  import { scrollTo, sought } from './sought.svelte.ts';

  const { document }: { document: DocumentView } = $props();
  const { id, claims, matches } = $derived(document);
  const tree = query(['corpus'], () => call('claims.tree', { id }));
  /** Dependent claims are folded away, unless there is something to see in them. */
  const unfolded = $derived(
    matches.claims.length > 0 ||
      sought.tabIn(id) === 'claims' ||
      marks.findings.some(({ place }) => place?.part === 'claims'),
  );

  const countUnder = ({ dependents }: ClaimNode): number =>
    dependents.reduce((sum, node) => sum + 1 + countUnder(node), 0);

  function matchesIn({ start, end }: Span): Span[] {
    return matches.claims
      .filter((match) => match.end > start && match.start < end)
      .map((match) => ({
        start: Math.max(match.start, start) - start,
        end: Math.min(match.end, end) - start,
      }));
  }
</script>

{#snippet own(claim: ClaimNode)}
  {const text = $derived(claims.slice(claim.start, claim.end))}
  {const span = $derived(sought.spanIn(id, `claim ${claim.number}`, text))}
  <p
    dir="auto"
    class={{ muted: claim.cancelled }}
    {@attach markable({ document: id, part: 'claims', offset: claim.start })}
    {@attach scrollTo(span)}
  >
    <Highlighted {text} matches={span ? [span] : matchesIn(claim)} />
  </p>
{/snippet}

{#snippet branch({ dependents }: ClaimNode)}
  <ol class="dependents">
    {#each dependents as claim (claim.number)}
      <li>
        {@render own(claim)}
        {#if claim.dependents.length > 0}{@render branch(claim)}{/if}
      </li>
    {/each}
  </ol>
{/snippet}

<Answer to={tree}>
  {#snippet children(roots: ClaimNode[])}
    {const heading = $derived(claims.slice(0, Math.min(...roots.map(({ start }) => start))).trim())}
    {#if heading}<p class="muted">{heading}</p>{/if}
    <ol class="stack" aria-label="Independent claims">
      {#each roots as claim (claim.number)}
        <li>
          {@render own(claim)}
          {#if claim.dependents.length > 0}
            <details open={unfolded}>
              <summary>{plural(countUnder(claim), 'dependent claim', 'dependent claims')}</summary>
              {@render branch(claim)}
            </details>
          {/if}
        </li>
      {/each}
    </ol>
  {/snippet}
</Answer>

<style>
  p {
    font: 15px/1.58 var(--serif);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  details,
  .dependents > li {
    margin-top: 6px;
  }
  .dependents {
    padding-inline-start: 12px;
    border-inline-start: 2px solid var(--line);
  }
</style>
