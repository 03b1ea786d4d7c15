<script lang="ts">
  import FacetBars from '../search/FacetBars.svelte';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Page from '../ui/Page.svelte';

  /** Stands on the review pane while no document does. */
  const { isEmpty }: { isEmpty: boolean } = $props();
  const { document } = $derived(project.words);
  const why = $derived(
    view.filtered ? `No ${document} without a label passes the filter.` : `Every ${document} has a label.`,
  );
</script>

<Page
  level={2}
  title={isEmpty ? 'Nothing to review here' : 'The labels so far'}
  lead={isEmpty ? why : `Pick a ${document} from the queue to go on, or train for a new queue.`}
>
  <FacetBars title="Labels" facet="label" filter={{}} />
  <FacetBars title="Predictions for the rest" facet="prediction" filter={{ label: null }} />
</Page>
