<script lang="ts">
  import { Dices } from 'lucide';
  import { call } from '../state/bridge.svelte.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import { formatPercent } from '../ui/format.ts';
  import Validation from './Validation.svelte';

  const validation = query(['labels', 'models'], () => call('review.validation', {}));
  let shown = $state<'results' | 'drawing'>();
  let size = $state(100);
  const usable = $derived(Number.isInteger(size) && size > 0);
</script>

<div class="row">
  <span class="grow truncate muted" aria-live="polite">
    {validation.value ? `${validation.value.reviewed} of ${validation.value.size} reviewed` : 'No sample yet'}
  </span>
  {#if validation.value}<Button small onclick={() => (shown = 'results')}>Recall and precision</Button>{/if}
  <Button small icon={Dices} onclick={() => (shown = 'drawing')}>Draw…</Button>
</div>

{#if shown === 'results' && validation.value}
  <Dialog title="Recall and precision" width={780} onclose={() => (shown = undefined)}>
    <Validation validation={validation.value} />
  </Dialog>
{:else if shown === 'drawing'}
  <Dialog
    title="Draw a validation sample"
    action={{ label: 'Draw', disabled: !usable, run: () => edit('edit.drawSample', { size }) }}
    onclose={() => (shown = undefined)}
  >
    <p class="muted">
      Skein draws unlabelled {project.words.documents} at random, and hides its predictions while you label them.
      It takes the place of any earlier sample.
    </p>
    <Field
      label="How many"
      help={usable
        ? `Overall accuracy will be known to within ${formatPercent(Math.min(0.5, 1 / Math.sqrt(size)))}. A rare label needs many more.`
        : undefined}
    >
      <input type="number" min="1" bind:value={size} />
    </Field>
  </Dialog>
{/if}
