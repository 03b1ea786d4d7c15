<script lang="ts">
  import { Download } from 'lucide';
  import { WHOLE_PROJECT } from '../../app/protocol/analyses.ts';
  import type { Attachment } from '../../app/protocol/attachment-views.ts';
  import { marks } from '../findings/marks.svelte.ts';
  import ReadScans from '../ocr/ReadScans.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import { plural } from '../ui/format.ts';
  import Segments from '../ui/Segments.svelte';
  import { canBeDrawn, describeOutcome } from './describe.ts';
  import PagedText from './PagedText.svelte';
  import Pages from './Pages.svelte';
  import { saveOriginal } from './save.ts';

  const { attachment, document }: { attachment: Attachment; document: number } = $props();
  const { id, name, sha256, outcome, reason, characters, message } = $derived(attachment);
  const found = query(['corpus'], () =>
    call('attachments.text', { attachment: id, query: view.filter.query }),
  );
  const carriers = query(['corpus'], () =>
    sha256 === null
      ? null
      : call('documents.find', { filter: { file: sha256, analysis: WHOLE_PROJECT }, order: 'newest' }),
  );
  const others = $derived(carriers.value?.filter((other) => other !== document).length ?? 0);
  const drawable = $derived(canBeDrawn(attachment));
  let mode = $derived<'text' | 'pages'>(drawable && characters === 0 ? 'pages' : 'text');
  /** The text and the pictures stay on the same page. */
  let page = $state(0);
  let heading: HTMLElement;

  $effect(() => {
    if (marks.soughtIn(document, id) !== undefined) mode = 'text';
  });

  export function bringIntoView(): void {
    heading.scrollIntoView({ block: 'nearest' });
  }
</script>

<div class="row wrap">
  <h3 class="grow" bind:this={heading}>{name}</h3>
  {#if drawable}
    <Segments
      label="Show"
      options={[
        { value: 'text', label: 'Text' },
        { value: 'pages', label: attachment.type === 'pdf' ? 'Pages' : 'Picture' },
      ]}
      bind:value={mode}
    />
  {/if}
  {#if sha256 !== null}
    <Button small icon={Download} onclick={() => saveOriginal({ attachment: id })}>Save the original…</Button>
  {/if}
</div>
{#if sha256 !== null && others > 0}
  <p class="small">
    <button class="link" onclick={() => view.openInWholeProject({ file: sha256 }, { document })}>
      {plural(others, `other ${project.words.document} carries`, `other ${project.words.documents} carry`)} this
      file
    </button>
  </p>
{/if}
{#if message !== null}
  <p><button class="link" onclick={() => view.read(message)}>Read it as a message</button></p>
{:else if outcome !== 'read' || reason !== ''}
  <Callout>{describeOutcome(attachment)}. {reason}</Callout>
{/if}
{#if outcome === 'needs-ocr'}<ReadScans />{/if}
{#if mode === 'pages'}
  <Pages {attachment} bind:page />
{:else}
  <Answer to={found}>
    {#snippet children({ text, matches })}
      {#if text.trim() !== ''}
        <PagedText {document} attachment={id} {text} {matches} bind:page />
      {:else if outcome === 'read' && message === null}
        <p class="muted">It has no text of its own.</p>
      {/if}
    {/snippet}
  </Answer>
{/if}

<style>
  h3 {
    min-width: 10em;
    overflow-wrap: anywhere;
    scroll-margin-bottom: 200px;
  }
</style>
