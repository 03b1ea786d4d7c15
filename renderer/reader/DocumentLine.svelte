<script lang="ts">
  import { Paperclip, StickyNote } from 'lucide';
  import type { DocumentRow, Span } from '../../app/protocol/documents.ts';
  import { isOneOf, ORDERED_BY, PATENT_ORDERS } from '../../app/protocol/patent-facts.ts';
  import { FACT_NAMES, formatFact } from '../../app/wording/patent-facts.ts';
  import { predictionMask } from '../state/prediction-mask.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import ClusterBadge from '../ui/ClusterBadge.svelte';
  import { formatDate } from '../ui/format.ts';
  import Highlighted from '../ui/Highlighted.svelte';
  import Icon from '../ui/Icon.svelte';
  import { describeParties, describePrediction, titleOf } from './describe.ts';
  import FamilyBadge from '../families/FamilyBadge.svelte';
  import NewMark from '../placing/NewMark.svelte';

  const TAGS_SHOWN = 2;

  /** Beside an attachment's name there is less room before the match. */
  const LEAD = 12;

  const { row }: { row: DocumentRow } = $props();
  /** The order of a list can be checked only where its rows show what decides it. */
  const sortedBy = $derived.by(() => {
    const fact = isOneOf(PATENT_ORDERS, view.order) ? ORDERED_BY[view.order].fact : undefined;
    return fact && row.patent ? `${FACT_NAMES[fact].title} ${formatFact(row.patent, fact) || 'unknown'}` : '';
  });
  const attached = $derived(row.attachmentMatches);
  const quoted = $derived(row.snippetMatches.length === 0 && attached.at(0)?.snippet ? attached[0] : row);

  function nearFirstMatch({ snippet, snippetMatches }: Pick<DocumentRow, 'snippet' | 'snippetMatches'>): {
    text: string;
    matches: Span[];
  } {
    const first = snippetMatches.at(0)?.start ?? 0;
    if (attached.length === 0 || first <= LEAD) return { text: snippet, matches: snippetMatches };
    const space = snippet.indexOf(' ', first - LEAD);
    const cut = space >= 0 && space < first ? space : first - 1;
    return {
      text: `…${snippet.slice(cut + 1)}`,
      matches: snippetMatches.map(({ start, end }) => ({ start: start - cut, end: end - cut })),
    };
  }
</script>

<span class="line">
  <span class="row">
    <strong class="grow truncate"><Highlighted text={titleOf(row)} matches={row.titleMatches} /></strong>
    {#if row.isNew}<NewMark />{/if}
    {#if row.localDate !== null}<span class="muted small number">{formatDate(row.localDate)}</span>{/if}
  </span>
  <span class="row small">
    <span class="byline grow truncate">
      {[row.kind === 'mail' ? '' : row.key, sortedBy, describeParties(row)].filter(Boolean).join(' · ')}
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
    {#if attached.length > 0}
      <span class="row attached" title="Matches in {attached.map(({ name }) => name).join(', ')}">
        <Icon icon={Paperclip} size={13} /><span class="visually-hidden">Matches in</span>
        <span class="truncate">
          <Highlighted text={attached[0].name} matches={attached[0].nameMatches} />
        </span>
        {#if attached.length > 1}<span class="muted">+{attached.length - 1}</span>{/if}
      </span>
    {/if}
    <span class="muted grow truncate"><Highlighted {...nearFirstMatch(quoted)} /></span>
    {#if row.family}<FamilyBadge document={row.id} family={row.family} />{/if}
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
  .attached {
    flex: none;
    gap: 3px;
    max-width: 42%;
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
