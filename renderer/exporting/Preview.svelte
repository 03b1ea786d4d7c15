<script lang="ts">
  import { FileX } from 'lucide';
  import type { Hidden, ReportRequest } from '../../app/protocol/exporting.ts';
  import { runJob } from '../state/bridge.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import Empty from '../ui/Empty.svelte';

  const SETTLE_MS = 400;

  interface Props {
    /** Null while the settings leave nothing to show. */
    request: ReportRequest | null;
    onhidden: (hidden: Hidden[]) => void;
  }

  const { request, onhidden }: Props = $props();

  /** Each preview is a job, so a run of clicks asks for one. */
  let settled = $state.raw<ReportRequest | null>(null);
  $effect(() => {
    const latest = request;
    const timer = setTimeout(() => (settled = latest), SETTLE_MS);
    return () => clearTimeout(timer);
  });

  const page = query([...DOCUMENT_AREAS, 'names'], () => settled && runJob('previewReport', settled));
  $effect(() => {
    onhidden(page.value?.hidden ?? []);
  });
  const stale = $derived(page.loading || settled !== request);
  /** In a frame that has no address, a link to a section would lead away from the page. */
  const inert = (html: string): string =>
    html
      .replaceAll(' href="#', ' data-section="')
      .replace('<html', '<html style="scrollbar-width: thin; scrollbar-color: #cfccc4 white"');
</script>

<div class="preview" aria-busy={stale}>
  {#if request === null}
    <Empty icon={FileX} title="Nothing to report" text="Choose at least one section and one cluster." />
  {:else if page.error !== undefined}
    <Empty icon={FileX} title="The report cannot be made" text={page.error} />
  {:else}
    {#if page.value !== undefined}
      {#key page.value}<iframe
          title="Preview of the report"
          sandbox=""
          srcdoc={inert(page.value.html)}
          class={{ stale }}
        ></iframe>{/key}
    {/if}
    {#if stale}<p class="card" role="status">Making the preview…</p>{/if}
  {/if}
</div>

<style>
  .preview {
    position: relative;
    display: flex;
    flex: 1;
    justify-content: center;
    min-width: 0;
    padding: 20px 20px 0;
    background: var(--sunken);
  }
  iframe {
    flex: 1;
    max-width: 960px;
    min-width: 0;
    border: 0;
    border-radius: 4px 4px 0 0;
    background: white;
    box-shadow: var(--shadow-small);
  }
  .stale {
    opacity: 0.5;
  }
  p {
    position: absolute;
    top: 40%;
    box-shadow: var(--shadow);
  }
</style>
