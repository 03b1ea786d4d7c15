<script lang="ts">
  import { ListChecks, Loader } from 'lucide';
  import { BACKGROUND_JOBS, type JobStatus } from '../../app/protocol/jobs.ts';
  import { isUnderWay, jobs } from '../state/jobs.svelte.ts';
  import Callout from '../ui/Callout.svelte';
  import { capitalise, formatPercent } from '../ui/format.ts';
  import JobProgress from '../ui/JobProgress.svelte';
  import Popover from '../ui/Popover.svelte';
  import { describeProblem } from '../state/problems.ts';

  const TITLES: Partial<Record<string, string>> = {
    import: 'Importing',
    importSample: 'Importing the sample',
    readDraft: 'Reading the draft',
    readTerms: 'Reading the terms',
    hitReport: 'Counting hits',
    previewTables: 'Looking at tables',
    previewSource: 'Looking at tables',
    reread: 'Reading a source again',
    takeOut: 'Taking a source out',
    remove: 'Removing documents',
    ocr: 'Reading scans',
    reviewer: 'Checking your name',
    recogniseWork: 'Looking at files',
    importWork: 'Merging a reviewer’s work',
    applyOwnerList: 'Using a list of owners',
    prepare: 'Preparing the project',
    cluster: 'Finding clusters',
    steer: 'Changing clusters',
    layout: 'Drawing the map',
    prepareSuggestions: 'Getting ready to suggest',
    suggest: 'Suggesting',
    chartClaim: 'Charting a claim',
    keepDrafts: 'Adding the draft',
    evaluateClustering: 'Testing the clusters',
    evaluateReview: 'Simulating a review',
    evaluateSuggestions: 'Testing the suggestions',
    exportEvaluation: 'Saving the scores',
    prepareQueue: 'Getting the queue ready',
    train: 'Training',
    predict: 'Predicting',
    evaluatePrediction: 'Testing the models',
    export: 'Exporting',
    previewReport: 'Making a preview',
    backends: 'Looking for GPUs',
    installation: 'Checking the installation',
  };

  /** Chores are listed only while they run, or if they went wrong. */
  const isWorthListing = (job: JobStatus): boolean =>
    !BACKGROUND_JOBS.includes(job.name) || isUnderWay(job) || job.state === 'failed';

  const running = $derived(jobs.list.find(isUnderWay));
  const newestFirst = $derived(jobs.list.filter(isWorthListing).toSorted((one, other) => other.id - one.id));

  const titleOf = ({ name }: JobStatus): string => TITLES[name] ?? capitalise(name);

  function summarise(job: JobStatus): string {
    const { done = 0, total } = job.progress ?? {};
    return total ? `${titleOf(job)} ${formatPercent(done / total)}` : `${titleOf(job)}…`;
  }
</script>

<Popover
  kind={running ? 'plain' : 'quiet'}
  icon={running ? Loader : ListChecks}
  label={running ? `Jobs: ${summarise(running)}` : 'Jobs'}
  text={running && summarise(running)}
>
  <ul>
    {#each newestFirst as job (job.id)}
      <li class="stack">
        <p class="row">
          <strong class="grow">{titleOf(job)}</strong>
          {#if !isUnderWay(job)}<span class="muted small">{capitalise(job.state)}</span>{/if}
        </p>
        {#if isUnderWay(job)}<JobProgress {job} />{/if}
        {#each job.warnings as warning, index (index)}<Callout tone="warning">{warning}</Callout>{/each}
        {#if job.state === 'failed' && job.failure}<Callout tone="error">
            {describeProblem(job.failure)}
          </Callout>{/if}
      </li>
    {:else}
      <li class="muted">Nothing is running. Imports, clusterings and training show here.</li>
    {/each}
  </ul>
</Popover>

<style>
  ul {
    width: 350px;
  }
  li {
    gap: 6px;
    padding: 10px 12px;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
</style>
