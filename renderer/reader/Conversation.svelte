<script lang="ts">
  import type { DocumentView } from '../../app/protocol/documents.ts';
  import ContainedIn from '../overlap/ContainedIn.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import { formatMoment } from '../ui/format.ts';
  import { describeParties } from './describe.ts';
  import OwnWords from './OwnWords.svelte';

  const MOST_SHOWN = 40;

  /** A thread from its first message on, each without what it quotes. */
  const { thread, current }: { thread: NonNullable<DocumentView['group']>; current: number } = $props();
  const shown = $derived.by(() => {
    const end = Math.max(MOST_SHOWN, thread.documents.indexOf(current) + MOST_SHOWN / 2);
    return thread.documents.slice(0, end).slice(-MOST_SHOWN);
  });
  const messages = query(['corpus', 'people', 'labels'], () =>
    Promise.all(shown.map((id) => call('documents.get', { id, query: view.filter.query }))),
  );
</script>

<p class="row small">
  <span class="grow muted">
    {shown.length < thread.documents.length ? `The ${shown.length} around this one` : 'Oldest first'}, without
    quotes and signatures
  </span>
  <button class="link" onclick={() => view.openInWholeProject({ group: thread.id }, { order: 'oldest' })}>
    List {project.count(thread.documents.length)}
  </button>
</p>
<Answer to={messages}>
  {#snippet children(found)}
    <ol>
      {#each found as message (message.id)}
        <li aria-current={message.id === current}>
          <button class="row" onclick={() => view.read(message.id)}>
            <strong class="grow truncate">{describeParties(message) || 'Unknown sender'}</strong>
            {#if message.label !== null}<span class="tag">{message.label}</span>{/if}
            {#if message.localDate !== null}<span class="muted small number" title={project.timeZone}>
                {formatMoment(message.localDate)}
              </span>{/if}
          </button>
          <ContainedIn id={message.id} />
          <OwnWords {message} />
        </li>
      {/each}
    </ol>
  {/snippet}
</Answer>

<style>
  li {
    position: relative;
    margin-left: 4px;
    padding: 0 0 18px 18px;
  }

  li::before,
  li:not(:last-child)::after {
    content: '';
    position: absolute;
    background: var(--line-strong);
  }

  li::before {
    top: 5px;
    left: -4px;
    width: 9px;
    height: 9px;
    border-radius: 50%;
  }

  li::after {
    inset: 18px auto -1px 0;
    width: 1px;
  }

  li[aria-current='true']::before {
    background: var(--accent);
    box-shadow: 0 0 0 3px var(--accent-soft);
  }

  li button {
    width: 100%;
  }

  li button:hover,
  [aria-current='true'] button {
    color: var(--accent);
  }
</style>
