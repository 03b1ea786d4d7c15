<script lang="ts" module>
  import { Charting } from '../claims/charting.svelte.ts';
  import { perAnalysis } from '../state/per-project.ts';
  import { DraftSearch } from './draft-search.svelte.ts';

  const openDraftSearch = perAnalysis(() => new DraftSearch());
  const openCharting = perAnalysis(() => new Charting(openDraftSearch()));
</script>

<script lang="ts">
  import { Lightbulb } from 'lucide';
  import Chart from '../claims/Chart.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Empty from '../ui/Empty.svelte';
  import JobProgress from '../ui/JobProgress.svelte';
  import DraftForm from './DraftForm.svelte';
  import Marked from './Marked.svelte';
  import Place from './Place.svelte';
  import Ranking from './Ranking.svelte';

  const draftSearch = openDraftSearch();
  const charting = openCharting();
  const job = $derived(jobs.active('prepareSuggestions', 'readDraft', 'suggest', 'chartClaim', 'keepDrafts'));
  const prerequisites = query(['corpus', 'words'], () => call('evaluations.prerequisites', {}));
  const current = query(['corpus', 'words', 'people'], () => {
    const { answer } = draftSearch;
    return call('suggestions.revision', {}).then((revision) => ({ answer, revision }));
  });
  /** Its ranks no longer hold, and it may name documents that are gone. */
  const projectChanged = $derived(
    current.value?.answer === draftSearch.answer &&
      current.value?.revision !== draftSearch.answer?.found.revision,
  );
  const hasWords = $derived(prerequisites.value?.words);

  // Whatever stops it is met again, and shown, when a draft is asked about.
  $effect(() => {
    if (hasWords) draftSearch.prepare().catch(() => undefined);
  });
</script>

{#snippet outdated(text: string)}
  <Callout tone="warning">
    {text}
    <Button small disabled={!draftSearch.canAsk} onclick={() => draftSearch.ask()}>Find again</Button>
  </Callout>
{/snippet}

{#if hasWords === false}
  <Empty
    icon={Lightbulb}
    title="Nothing to compare a text with"
    text="Suggestions go by words, and the {project.words
      .documents} of this project have none that tell them apart."
  />
{:else}
  <div class={['suggest', { charted: charting.shown }]}>
    <aside class="stack" aria-label="Draft">
      <h1>Suggest</h1>
      <DraftForm {draftSearch} {charting} />
      {#if draftSearch.answer && project.run && !projectChanged}<Place
          run={project.run.id}
          answer={draftSearch.answer}
        />{/if}
    </aside>
    <section class="stack" aria-label="Suggestions" aria-busy={draftSearch.busy}>
      {#if job}<div class="card"><JobProgress {job} /></div>{/if}
      {#if !charting.shown}<Marked {draftSearch} />{/if}
      {#if charting.shown}
        <Chart {charting} />
      {:else if draftSearch.error}
        <Callout tone="error">{draftSearch.error}</Callout>
      {:else if draftSearch.answer && projectChanged}
        {#if !draftSearch.busy && !job}{@render outdated(
            'The project has changed since the list was made.',
          )}{/if}
      {:else if draftSearch.answer}
        {#if draftSearch.isOutdated && !draftSearch.busy}
          {@render outdated('This list is for the text and settings as they were.')}
        {/if}
        <Ranking {draftSearch} answer={draftSearch.answer} />
      {:else}
        <Empty
          icon={Lightbulb}
          title={project.kind === 'patent'
            ? 'Find prior art for a draft'
            : `Find the ${project.words.documents} nearest to a text`}
          text="Paste an abstract, some claims or a whole text, or open a PDF or Word file. It stays on this computer, and is not saved unless you add it to the project."
        />
      {/if}
    </section>
  </div>
{/if}

<style>
  .suggest {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / clamp(270px, 36%, 460px) minmax(0, 1fr);
    min-width: 0;
  }
  .charted {
    grid-template-columns: 270px minmax(0, 1fr);
  }
  aside,
  section {
    position: relative;
    padding: 22px 24px;
    overflow: hidden auto;
  }
  aside {
    padding-inline: 20px;
    border-right: 1px solid var(--line);
    background: var(--sunken);
  }
</style>
