<script lang="ts">
  import { StickyNote } from 'lucide';
  import type { DocumentRow } from '../../app/protocol/documents.ts';
  import { predictionMask } from '../state/prediction-mask.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import ClusterBadge from '../ui/ClusterBadge.svelte';
  import { formatDate } from '../ui/format.ts';
  import Highlighted from '../ui/Highlighted.svelte';
  import Icon from '../ui/Icon.svelte';
  import { describeParties, describePrediction, titleOf } from './describe.ts';

  const TAGS_SHOWN = 2;

  const { row }: { row: DocumentRow } = $props();
</script>

<span class="line">
  <span class="row">
    <strong class="grow truncate"><Highlighted text={titleOf(row)} matches={row.titleMatches} /></strong>
    {#if row.date !== null}<span class="muted small number">{formatDate(row.date)}</span>{/if}
  </span>
  <span class="row small">
    <span class="byline grow truncate">
      {[row.kind === 'mail' ? '' : row.key, describeParties(row)].filter(Boolean).join(' · ')}
    </span>
    {#if row.label !== null}
      <span class="tag">{row.label}</span>
    {:else if row.prediction !== null && !predictionMask.on}
      <span class="tag predicted" title="Predicted">{describePrediction(row)}</span>
    {/if}
    {#if row.cluster !== null}
      <ClusterBadge cluster={row.cluster} title={project.clusterName(row.cluster)} />
    {/if}
  </span>
  <span class="row small">
    <span class="muted grow truncate"><Highlighted text={row.snippet} matches={row.snippetMatches} /></span>
    {#if row.tags.length > 0}
      <span class="row tags" title={row.tags.join(', ')}>
        {#each row.tags.slice(0, TAGS_SHOWN) as tag (tag)}<span class="tag own">{tag}</span>{/each}
        {#if row.tags.length > TAGS_SHOWN}<span class="muted">+{row.tags.length - TAGS_SHOWN}</span>{/if}
      </span>
    {/if}
    {#if row.hasNote}
      <span class="row muted" title="Has a note">
        <Icon icon={StickyNote} size={13} /><span class="visually-hidden">Has a note</span>
      </span>
    {/if}
  </span>
</span>

<style>
  .line {
    display: grid;
    flex: 1;
    grid-template: repeat(3, 19px) / minmax(0, 1fr);
    align-items: center;
    min-width: 0;
  }
  strong {
    font-weight: 550;
  }
  .byline {
    color: var(--ink-soft);
  }
  .tags {
    flex: none;
    gap: 3px;
  }
  .own {
    max-width: 96px;
  }
  .predicted {
    border-style: dashed;
    color: var(--muted);
  }
</style>
