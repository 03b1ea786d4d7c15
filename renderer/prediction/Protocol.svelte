<script lang="ts">
  import { Play } from 'lucide';
  import { type EvaluationRow, MODEL_TITLES, type TrainRequest } from '../../app/protocol/prediction.ts';
  import SavedResult from '../evaluation/SavedResult.svelte';
  import { queryKept, runAndKeep } from '../evaluation/kept.ts';
  import ModelTable from '../evaluation/ModelTable.svelte';
  import { runJob } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import JobProgress from '../ui/JobProgress.svelte';
  import Segments from '../ui/Segments.svelte';

  const STUDIES: { value: EvaluationRow['study']; label: string }[] = [
    { value: 'models', label: 'Every model' },
    { value: 'variants', label: `${MODEL_TITLES['linked-rnn']}’s six variants` },
    { value: 'layers', label: 'Number of link layers' },
  ];

  const { request, onclose }: { request?: TrainRequest; onclose: () => void } = $props();

  let study = $state(STUDIES[0].value);
  const evaluations = queryKept();
  const kept = $derived(evaluations.value?.find(({ kind }) => kind === study));
  const job = $derived(jobs.active('evaluatePrediction'));

  function run(): Promise<void> {
    const kind = study;
    const asked = { ...request, studies: [kind], splits: 1 };
    return runAndKeep(async () => ({
      kind,
      request: asked,
      result: await runJob('evaluatePrediction', asked),
    }));
  }
</script>

<Dialog title="Test the models" width={760} {onclose}>
  <p class="muted">
    Here 30% of what is known is kept for the test, and each model trains on 10, 30, 50 and 70% of the rest.
    This takes many times as long as one training, and changes no prediction. It goes on if you close this,
    and its table stays under Evaluate.
  </p>
  <div class="row wrap">
    <Segments label="Compare" options={STUDIES} bind:value={study} />
    <Button kind="primary" icon={Play} disabled={job !== undefined} onclick={run}>Run the test</Button>
  </div>
  {#if job}<JobProgress {job} />{/if}
  {#if kept && kept.kind === study}<SavedResult {kept}><ModelTable result={kept.result} /></SavedResult>{/if}
</Dialog>
