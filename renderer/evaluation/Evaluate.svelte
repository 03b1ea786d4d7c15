<script lang="ts">
  import { backTestRequest, evaluateClusteringRequest } from '../../app/protocol/evaluation.ts';
  import { call, runJob } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Page from '../ui/Page.svelte';
  import Section from '../ui/Section.svelte';
  import ClusteringTable from './ClusteringTable.svelte';
  import Curves from './Curves.svelte';
  import ReviewEvaluation from './ReviewEvaluation.svelte';
  import SavedResult from './SavedResult.svelte';
  import { queryKept } from './kept.ts';
  import ModelTable from './ModelTable.svelte';
  import EvaluationForm from './EvaluationForm.svelte';

  const kept = queryKept();
  const prerequisites = query(['corpus', 'labels'], () => call('evaluations.prerequisites', {}));
  const { documents } = $derived(project.words);
  const wordless = $derived(prerequisites.value?.words === false);
  const unlinked = $derived(!project.overview?.links);
  const links = $derived(unlinked ? `shared ${project.words.people}` : project.words.links);

  function whyNoBackTest(): string | undefined {
    if (unlinked)
      return `These are tested against citations, and the ${documents} of this project have none.`;
    return wordless ? `These go by words, and the ${documents} of this project have none.` : undefined;
  }
</script>

<Page
  title="Evaluate"
  lead="How well each method does on this project. Your clusters and models stay as they are."
>
  <Answer to={kept}>
    {#snippet children(evaluations)}
      {const clustering = $derived(evaluations.find((one) => one.kind === 'clustering'))}
      {const suggestions = $derived(evaluations.find((one) => one.kind === 'suggestions'))}
      <EvaluationForm
        title="Clusters"
        text={wordless
          ? `Clusters the ${documents} by their ${links}, since they have no words, and scores the result.`
          : `Clusters the ${documents} by their text, by their ${links} and by both, and scores the results side by side.`}
        obstacle={wordless && unlinked && !project.overview?.people
          ? `The ${documents} of this project have neither words nor links to be clustered by.`
          : undefined}
        action="Compare the methods"
        job="evaluateClustering"
        schema={evaluateClusteringRequest}
        omit={prerequisites.value?.truths.length === 2 ? [] : ['against']}
        last={clustering?.request}
        run={async (request: object) => ({
          kind: 'clustering',
          request,
          result: await runJob('evaluateClustering', request),
        })}
      >
        {#if clustering}<SavedResult kept={clustering}>
            <ClusteringTable evaluation={clustering.result} />
          </SavedResult>{/if}
      </EvaluationForm>
      <EvaluationForm
        title="Suggestions"
        text="Hides some {documents} with all their citations, and sees how many of those each method finds again from the text alone."
        obstacle={whyNoBackTest()}
        action="Run the back-test"
        job="evaluateSuggestions"
        schema={backTestRequest}
        omit={project.overview?.earliest === null ? ['newest'] : []}
        last={suggestions?.request}
        run={async (request: object) => ({
          kind: 'suggestions',
          request,
          result: await runJob('evaluateSuggestions', request),
        })}
      >
        {#if suggestions}
          <SavedResult kept={suggestions}>
            <Curves test={suggestions.result} newest={suggestions.request.newest} />
          </SavedResult>
        {/if}
      </EvaluationForm>
      <ReviewEvaluation {evaluations} labels={prerequisites.value?.labels ?? []} />
      <Section title="Predictions">
        <p class="muted">
          The models are scored as they are trained, under
          <button class="link" onclick={() => view.show('predict')}>Predict</button>. The tables of its “Test
          the models” are kept here.
        </p>
        {#each evaluations as one (one.kind)}
          {#if one.kind !== 'clustering' && one.kind !== 'suggestions' && one.kind !== 'review'}
            <SavedResult kept={one}><ModelTable result={one.result} /></SavedResult>
          {/if}
        {/each}
      </Section>
    {/snippet}
  </Answer>
</Page>
