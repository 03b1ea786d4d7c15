<script lang="ts">
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import RenameDialog from '../ui/RenameDialog.svelte';

  /** Names a cluster, a topic or a matter. */
  const { run, id, name, onclose }: { run: number; id: number; name: string; onclose: () => void } = $props();
</script>

<RenameDialog
  title="Name {project.cluster(id) ? 'cluster' : 'topic'} {id}"
  {name}
  help="The name follows these {project.words
    .documents} into later runs that keep them together. Leave it empty to use Skein’s own."
  onrename={(typed) => edit('edit.cluster', { run, cluster: id, name: typed })}
  {onclose}
/>
