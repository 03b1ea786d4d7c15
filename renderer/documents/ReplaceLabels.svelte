<script lang="ts">
  import type { Count } from '../../app/protocol/documents.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { formatNumber, plural } from '../ui/format.ts';
  import { exactly } from './chosen.ts';

  /** Stands between the choice of a label and its saving, and shows itself only where another label would be lost. */
  const { onlabel }: { onlabel: (documents: Int32Array | number[], label: string | null) => unknown } =
    $props();

  interface Question {
    documents: Int32Array | number[];
    /** Null takes their labels away. */
    label: string | null;
    /** The other labels that they have now. */
    replaced: Count<string>[];
    unlabelled: Int32Array;
  }

  let asking = $state.raw<Question>();

  export async function request(documents: Int32Array | number[], label: string | null): Promise<void> {
    const filter = exactly(documents);
    const counts = await attempt(call('documents.counts', { filter, facet: 'label' }));
    if (!counts) return;
    const replaced = counts.filter(({ value }) => value !== label);
    if (replaced.length === 0 || (label === null && documents.length === 1)) {
      onlabel(documents, label);
      return;
    }
    const unlabelled = await attempt(call('documents.find', { filter: { ...filter, label: null } }));
    if (unlabelled) asking = { documents, label, replaced, unlabelled };
  }
</script>

{#if asking}
  {const { documents, label, replaced, unlabelled } = $derived(asking)}
  {const total = $derived(replaced.reduce((sum, { count }) => sum + count, 0))}
  {const lost = $derived(plural(total, 'label', 'labels'))}
  <Dialog
    title={label === null ? `Take away ${lost}?` : `Replace ${lost} by “${label}”?`}
    action={{
      label: `${label === null ? 'Take away' : 'Replace'} ${lost}`,
      run: () => onlabel(documents, label),
    }}
    onclose={() => (asking = undefined)}
  >
    <ul>
      {#each replaced as { value, count } (value)}<li>{project.count(count)} labelled “{value}”</li>{/each}
    </ul>
    {#if label !== null}
      <p class="muted">A {project.words.document} has one label. To mark it in several ways, use tags.</p>
      {#if unlabelled.length > 0}
        <div>
          <Button
            onclick={({ currentTarget }) => {
              onlabel(unlabelled, label);
              currentTarget.closest('dialog')?.close();
            }}
          >
            Label only the {formatNumber(unlabelled.length)} without a label
          </Button>
        </div>
      {/if}
    {/if}
  </Dialog>
{/if}
