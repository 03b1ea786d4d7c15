<script lang="ts">
  import { project } from '../state/project.svelte.ts';
  import { selection } from '../state/selection.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import Switch from '../ui/Switch.svelte';
  import { steer } from './steering.ts';

  const { onclose }: { onclose: () => void } = $props();
  let typed = $state('');
  let useSelection = $state(true);
  const words = $derived(typed.split(/[\s,;]+/).filter(Boolean));
  const documents = $derived(useSelection ? [...selection.ids] : []);

  function seed(): void {
    void steer({ action: 'seed', words, documents });
    view.go({ screen: 'clusters', cluster: null, document: null });
  }
</script>

<Dialog
  title="Seed a cluster"
  action={{ label: 'Seed', disabled: words.length + documents.length === 0, run: seed }}
  {onclose}
>
  <p class="muted">
    Say what you are looking for. Skein grows a new cluster from it, beside those that it has.
  </p>
  <Field label="Words" help="A few words of the subject, with spaces or commas between them.">
    <input bind:value={typed} />
  </Field>
  {#if selection.size > 0}
    <Switch label="Start from the selected {project.count(selection.size)}" bind:checked={useSelection} />
  {/if}
</Dialog>
