<script lang="ts">
  import { Play } from 'lucide';
  import { SvelteMap } from 'svelte/reactivity';
  import {
    type EvaluationRow,
    MODEL_TITLES,
    type PredictionEvaluation,
    type TrainRequest,
  } from '../../app/protocol/prediction.ts';
  import { runJob } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import JobProgress from '../ui/JobProgress.svelte';
  import Segments from '../ui/Segments.svelte';
  import { formatScore, scoresOf } from './training.ts';

  const STUDIES: { value: EvaluationRow['study']; label: string }[] = [
    { value: 'models', label: 'Every model' },
    { value: 'variants', label: `${MODEL_TITLES['linked-rnn']}’s six variants` },
    { value: 'layers', label: 'Number of link layers' },
  ];

  const { request, onclose }: { request?: TrainRequest; onclose: () => void } = $props();

  let study = $state(STUDIES[0].value);
  const results = new SvelteMap<EvaluationRow['study'], PredictionEvaluation>();
  const result = $derived(results.get(study));
  const job = $derived(jobs.active('evaluatePrediction'));
  const shares = $derived([...new Set(result?.rows.map(({ share }) => share))]);

  async function run(): Promise<void> {
    const asked = study;
    const answer = await attempt(runJob('evaluatePrediction', { ...request, studies: [asked], splits: 1 }));
    if (answer) results.set(asked, answer);
  }

  /** Nothing else would show its result. */
  function close(): void {
    if (job) jobs.cancel(job);
    onclose();
  }
</script>

<Dialog title="Test the models" width={760} onclose={close}>
  <p class="muted">
    As in the LinkedRNN paper: 30% of what is known is kept for the test, and each model trains on 10, 30, 50
    and 70% of the rest. This takes many times as long as one training, and changes no prediction.
  </p>
  <div class="row wrap">
    <Segments label="Compare" options={STUDIES} bind:value={study} />
    <Button kind="primary" icon={Play} disabled={job !== undefined} onclick={run}>Run the test</Button>
  </div>
  {#if job}<JobProgress {job} />{/if}
  {#if result}
    {const scores = $derived(scoresOf(result.rows[0]))}
    <table>
      <thead>
        <tr>
          <th>{scores.map(({ title }) => title).join(' / ')}</th>
          {#each shares as share (share)}<th class="number">{share}%</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each Map.groupBy(result.rows, ({ title }) => title) as [title, rows] (title)}
          <tr>
            <th scope="row">{title}</th>
            {#each shares as share (share)}
              {const row = $derived(rows.find((found) => found.share === share))}
              <td class="number">{row ? scores.map(({ key }) => formatScore(row[key])).join(' / ') : '–'}</td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</Dialog>
