<script lang="ts" module>
  import type { BackTest, ClusteringEvaluation } from '../../app/protocol/evaluation.ts';
  import { perProject } from '../state/per-project.ts';

  class Results {
    clustering = $state.raw<ClusteringEvaluation>();
    suggestions = $state.raw<BackTest>();
  }

  const openResults = perProject(() => new Results());
</script>

<script lang="ts">
  import { backTestRequest, evaluateClusteringRequest } from '../../app/protocol/evaluation.ts';
  import { runJob } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Page from '../ui/Page.svelte';
  import Section from '../ui/Section.svelte';
  import ClusteringTable from './ClusteringTable.svelte';
  import Curves from './Curves.svelte';
  import Trial from './Trial.svelte';

  const results = openResults();
</script>

<Page title="Evaluate" lead="How well each method does on this project. Nothing here changes it.">
  <Trial
    title="Clusters"
    text="Clusters the {project.words.documents} by their text, by their {project.words
      .links} and by both, and scores the results side by side."
    action="Compare the methods"
    job="evaluateClustering"
    schema={evaluateClusteringRequest}
    run={async (options: object) => (results.clustering = await runJob('evaluateClustering', options))}
  >
    {#if results.clustering}<ClusteringTable evaluation={results.clustering} />{/if}
  </Trial>
  {#if project.overview?.links}
    <Trial
      title="Suggestions"
      text="Hides some {project.words
        .documents} with all their citations, and sees how many of those each method finds again from the text alone."
      action="Run the back-test"
      job="evaluateSuggestions"
      schema={backTestRequest}
      run={async (options: object) => (results.suggestions = await runJob('evaluateSuggestions', options))}
    >
      {#if results.suggestions}<Curves test={results.suggestions} />{/if}
    </Trial>
  {:else}
    <Section title="Suggestions">
      <p class="muted">
        These are tested against citations, and the {project.words.documents} of this project have none.
      </p>
    </Section>
  {/if}
  <Section title="Predictions">
    <p class="muted">
      The models are scored as they are trained, under
      <button class="link" onclick={() => view.show('predict')}>Predict</button>.
    </p>
  </Section>
</Page>
