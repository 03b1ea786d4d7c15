<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { selection } from '../state/selection.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import { formatNumber } from '../ui/format.ts';

  const { filter, onclose }: { filter: Filter; onclose: () => void } = $props();
  const id = $props.id();

  const counts = query(['corpus'], async () => {
    const asked = { ...filter, withSetAside: true };
    const [documents, already] = await Promise.all([
      call('documents.count', { filter: asked }),
      call('setAside.count', { filter: { ...filter, withSetAside: false } }),
    ]);
    return { documents, already };
  });
  const rules = query(['corpus'], () => call('setAside.rules', {}));
  const reasons = $derived(new Set(rules.value?.map((rule) => rule.reason)));
  let reason = $state('');

  async function setAside(): Promise<void> {
    if (!(await edit('edit.setAside', { filter, reason }))) return;
    selection.clear();
    view.replace({ document: null });
  }
</script>

<Dialog
  title={counts.value ? `Set aside ${project.count(counts.value.documents)}?` : 'Set aside'}
  action={{ label: 'Set aside', run: setAside, disabled: reason.trim() === '' }}
  {onclose}
>
  <p>
    They leave searches, new clusters, training, suggestions and exports. Nothing is deleted, and you can
    restore them at any time.
    {#if counts.value?.already}Another rule already holds {formatNumber(counts.value.already)} of them.{/if}
  </p>
  <Field label="Reason" help="The report lists it, with the date and the count.">
    <input bind:value={reason} list={id} maxlength="500" placeholder="Such as Newsletters" />
  </Field>
  <datalist {id}>
    {#each reasons as earlier (earlier)}<option value={earlier}></option>{/each}
  </datalist>
</Dialog>
