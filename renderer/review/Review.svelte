<script lang="ts">
  import { CheckCheck, Play } from 'lucide';
  import { untrack } from 'svelte';
  import { train } from '../predict/training.ts';
  import DocumentList from '../reader/DocumentList.svelte';
  import Reader from '../reader/Reader.svelte';
  import { blindfold } from '../state/blindfold.svelte.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { edit } from '../state/edits.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { selection } from '../state/selection.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';
  import { formatNumber } from '../ui/format.ts';
  import JobProgress from '../ui/JobProgress.svelte';
  import Segments from '../ui/Segments.svelte';
  import LabelKeys from './LabelKeys.svelte';
  import { queue, QUEUES } from './queue.svelte.ts';
  import Sample from './Sample.svelte';

  const job = $derived(jobs.active('train'));
  const model = query(['models'], () => call('models.get', {}));
  // A label does not take a document out of the queue at once, so that the analyst can go back to it.
  const unlabelled = query(['corpus', 'runs', 'models'], () =>
    queue.isSample ? null : call('documents.find', { filter: queue.filter, order: queue.order }),
  );
  const sampled = query(['corpus', 'labels'], () =>
    queue.isSample ? call('documents.find', { filter: queue.filter, order: queue.order }) : null,
  );
  const found = $derived(queue.isSample ? sampled : unlabelled);
  const ids = $derived(found.value);
  const current = $derived(ids && view.document !== null ? ids.indexOf(view.document) : -1);

  const row = query(['models'], () =>
    view.document === null ? null : call('documents.rows', { ids: [view.document] }),
  );
  const proposed = $derived.by(() => {
    const { id, prediction } = row.value?.at(0) ?? {};
    return id === view.document && typeof prediction === 'string' && !queue.isSample && selection.size === 0
      ? prediction
      : null;
  });

  $effect(() => {
    blindfold.on = queue.isSample;
    return () => (blindfold.on = false);
  });

  // A new queue starts at its top. A sample is fetched again after each label, and keeps its place.
  $effect(() => {
    if (ids)
      untrack(() =>
        queue.isSample && current >= 0 ? undefined : view.replace({ document: ids.at(0) ?? null }),
      );
  });

  function move(step: 1 | -1): void {
    if (ids && current + step >= 0 && current + step < ids.length)
      view.replace({ document: ids[current + step] });
  }

  function label(name: string | null): void {
    const documents = selection.size > 0 ? selection.ids : ids?.slice(current, current + 1);
    if (!documents?.length) return;
    void edit('edit.label', { documents, label: name });
    if (selection.size > 0) selection.clear();
    else move(1);
  }
</script>

<div class="queue">
  <header class="stack">
    <div class="row">
      <h1>Review</h1>
      <span class="grow truncate muted" aria-live="polite">
        {formatNumber(project.overview?.labelled ?? 0)} labelled
      </span>
      <Button
        kind="primary"
        small
        icon={Play}
        disabled={job !== undefined || project.labels.length < 2}
        onclick={() => train(model.value?.target === 'label' ? model.value.request : {})}
      >
        {queue.hasModel ? 'Train again' : 'Train'}
      </Button>
    </div>
    {#if job}<JobProgress {job} />{/if}
    {#if queue.hasModel}
      <div class="row wrap">
        <Segments label="Queue" options={QUEUES} bind:value={queue.kind} />
        {#if queue.kind === 'likely'}
          <select class="grow" aria-label="Predicted label" bind:value={queue.wanted}>
            <option value={undefined}>Any label</option>
            {#each model.value?.classes ?? [] as name (name)}<option value={name}>{name}</option>{/each}
          </select>
        {/if}
      </div>
      {#if queue.isSample}<Sample />{/if}
    {:else}
      <p class="muted">
        Give two or more labels to a handful of {project.words.documents} each, then train. Search first to find
        good examples.
      </p>
    {/if}
  </header>
  {#if ids?.length}<DocumentList {ids} />{/if}
</div>
<div class="desk">
  {#if view.document !== null}
    <LabelKeys {proposed} onlabel={label} onmove={move} />
    <div class="paper"><Reader id={view.document} closable={false} /></div>
  {:else if found.error !== undefined || ids?.length === 0}
    <Empty
      icon={CheckCheck}
      title="Nothing to review here"
      text={found.error ??
        (queue.isSample
          ? 'Draw a random sample to learn how far the predictions can be trusted.'
          : `Every ${project.words.document} that the filter lets through has a label.`)}
    />
  {/if}
</div>

<style>
  .queue {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(400px, 36%, 600px);
    border-right: 1px solid var(--line);
  }
  header {
    flex: none;
    gap: 10px;
    padding: 12px 14px;
    border-bottom: 1px solid var(--line);
  }
  h1 {
    font-size: 18px;
  }
  .desk {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .paper {
    display: flex;
    flex: 1;
    min-height: 0;
  }
</style>
