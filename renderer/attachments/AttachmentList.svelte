<script lang="ts">
  import { Paperclip } from 'lucide';
  import type { Attachment, AttachmentMatch } from '../../app/protocol/attachment-views.ts';
  import { formatNumber } from '../ui/format.ts';
  import Highlighted from '../ui/Highlighted.svelte';
  import Icon from '../ui/Icon.svelte';
  import { describeOutcome, formatBytes, isUnread } from './describe.ts';

  interface Props {
    attachments: Attachment[];
    matches: AttachmentMatch[];
    current: number | undefined;
    onchoose: (attachment: number) => void;
  }

  const FIRST_ROWS = 5;
  /** An archive may hold thousands. */
  const STEP = 200;

  const { attachments, matches, current, onchoose }: Props = $props();
  let limit = $state(FIRST_ROWS);
  const matchOf = $derived(new Map(matches.map((match) => [match.id, match])));
  /** Those that match are the last to be folded away. */
  const shown = $derived.by(() => {
    const kept = new Set(
      [...new Set([...matchOf.keys(), ...attachments.map(({ id }) => id)])].slice(0, limit),
    );
    return attachments.filter(({ id }) => kept.has(id) || id === current);
  });
</script>

<ul aria-label="Attachments">
  {#each shown as { id, name, type, bytes, outcome, reason } (id)}
    {const match = $derived(matchOf.get(id))}
    <li>
      <button aria-current={id === current} onclick={() => onchoose(id)}>
        <span class="row">
          <Icon icon={Paperclip} size={13} />
          <span class="grow truncate" title={name}>
            <Highlighted text={name} matches={match?.nameMatches ?? []} />
          </span>
          <span class="facts muted small number">
            {[type.toUpperCase(), bytes === null ? '' : formatBytes(bytes)].filter(Boolean).join(' · ')}
          </span>
          <span class={['facts small', isUnread({ outcome, reason }) ? 'unread' : 'muted']}>
            {describeOutcome({ outcome, reason })}
          </span>
        </span>
        {#if match?.snippet}
          <span class="detail muted small truncate">
            <Highlighted text={match.snippet} matches={match.snippetMatches} />
          </span>
        {:else if reason !== ''}
          <span class="detail muted small truncate" title={reason}>{reason}</span>
        {/if}
      </button>
    </li>
  {/each}
  {#if shown.length < attachments.length}
    <li>
      <button class="small muted" onclick={() => (limit += STEP)}>
        <span class="detail">Show more ({formatNumber(attachments.length - shown.length)} left)</span>
      </button>
    </li>
  {/if}
</ul>

<style>
  ul {
    flex: none;
    margin: 0;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    list-style: none;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    width: 100%;
    padding: 5px 10px;
    text-align: left;
  }
  button:hover {
    background: var(--hover);
  }
  [aria-current='true'] {
    background: var(--accent-soft);
  }
  .facts {
    flex: none;
  }
  .unread {
    color: var(--warning);
    font-weight: 500;
  }
  .detail {
    padding-left: 21px;
  }
</style>
