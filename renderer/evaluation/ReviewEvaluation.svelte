<script lang="ts">
  import { evaluateReviewRequest } from '../../app/protocol/evaluation.ts';
  import type { KeptEvaluation } from '../../app/protocol/kept-evaluations.ts';
  import { runJob } from '../state/bridge.svelte.ts';
  import Field from '../ui/Field.svelte';
  import EvaluationForm from './EvaluationForm.svelte';
  import ReviewGain from './ReviewGain.svelte';
  import SavedResult from './SavedResult.svelte';

  const { evaluations, labels }: { evaluations: KeptEvaluation[]; labels: string[] } = $props();
  const kept = $derived(evaluations.find((one) => one.kind === 'review'));
  let chosen = $state<string>();
  const positive = $derived(
    [chosen, kept?.result.positive].find((label) => label !== undefined && labels.includes(label)) ??
      labels.at(0),
  );
</script>

<EvaluationForm
  title="Review"
  text="Plays a reviewer who starts from one example of a label, and counts how much the learning queue has them read to find the rest."
  obstacle={labels.length > 0 ? undefined : 'This plays a reviewer from labels, and the project has none.'}
  action="Simulate a review"
  job="evaluateReview"
  schema={evaluateReviewRequest}
  omit={['positive']}
  last={kept?.request}
  run={async (options: object) => {
    const request = { ...options, positive };
    const { order, ...result } = await runJob('evaluateReview', request);
    return { kind: 'review', request, result };
  }}
>
  {#if labels.length > 0}
    <div class="row">
      <Field label="Label to find">
        <select bind:value={() => positive, (label) => (chosen = label)}>
          {#each labels as label (label)}<option value={label}>{label}</option>{/each}
        </select>
      </Field>
    </div>
  {/if}
  {#if kept}<SavedResult {kept}><ReviewGain result={kept.result} /></SavedResult>{/if}
</EvaluationForm>
