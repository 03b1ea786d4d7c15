<script lang="ts">
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import { formatPercent } from '../ui/format.ts';

  const { unlabelled, onclose }: { unlabelled: number; onclose: () => void } = $props();
  let size = $state(100);
  const usable = $derived(Number.isInteger(size) && size > 0);
  const margin = $derived(formatPercent(Math.min(0.5, 1 / Math.sqrt(Math.min(size, unlabelled)))));
</script>

<Dialog
  title="Draw a validation sample"
  action={{ label: 'Draw', disabled: !usable, run: () => edit('edit.drawSample', { size }) }}
  {onclose}
>
  <p class="muted">
    Skein draws unlabelled {project.words.documents} at random, and hides its predictions for them, on every screen
    and in exports, until you finish. The sample takes the place of any earlier one.
  </p>
  <Field
    label="How many"
    help={usable
      ? `${size > unlabelled ? `Only ${project.count(unlabelled)} can be drawn. ` : ''}Overall accuracy will be known to within ${margin}. A rare label needs many more.`
      : 'Give a whole number, 1 or more.'}
  >
    <input type="number" min="1" bind:value={size} />
  </Field>
</Dialog>
