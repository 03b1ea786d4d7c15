<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import DocumentLinks from './DocumentLinks.svelte';

  const MOST_SHOWN = 100;

  const { ids, filter }: { ids: number[]; filter?: Filter } = $props();

  function list(): void {
    view.openInWholeProject(filter ?? { documents: ids }, { order: 'oldest' });
  }
</script>

<p class="small"><button class="link" onclick={list}>Open {project.count(ids.length)} as a list</button></p>
<DocumentLinks ids={ids.slice(0, MOST_SHOWN)} />
