<script lang="ts">
  import { type AnalysisView, WHOLE_PROJECT } from '../../app/protocol/analyses.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Callout from '../ui/Callout.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { descendantsOf } from './tree.ts';

  const { analysis, onclose }: { analysis: AnalysisView; onclose: () => void } = $props();
  const below = $derived(descendantsOf(project.analyses, analysis.id));

  function run(): void {
    const { id, parent } = analysis;
    onclose();
    view.openAnalysis(parent ?? WHOLE_PROJECT);
    void edit('analyses.delete', { id });
  }
</script>

<Dialog
  title="Delete the analysis “{analysis.name}”?"
  action={{ label: 'Delete', danger: true, run }}
  staysOpen
  {onclose}
>
  <p>
    Its clusters go, with their names and notes, and so do its models. Its {project.count(analysis.documents)}
    stay in the project with their labels. Undo brings it back.
  </p>
  {#if below.length > 0}
    <Callout tone="warning">
      What was made from it goes too: {below.map(({ name }) => `“${name}”`).join(', ')}.
    </Callout>
  {/if}
</Dialog>
