<script lang="ts">
  import { type RereadRequest, rereadRequest } from '../../app/protocol/sources.ts';
  import ColumnMapping from '../start/ColumnMapping.svelte';
  import { CHOICE_NAMES, showImport } from '../start/importing.ts';
  import { runJob } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { fileName } from '../ui/format.ts';
  import ParameterForm from '../ui/ParameterForm.svelte';

  const { source, onclose }: { source: string; onclose: () => void } = $props();
  const omit = ['sheet', ...Object.keys(rereadRequest.shape).filter((name) => name.endsWith('Column'))];

  let settings = $state.raw<Partial<RereadRequest>>({});
  const previews = query([], () => runJob('previewSource', { ...settings, source }));
  const unreadable = $derived(
    previews.value?.some((table) => table.source === source && table.problem) ?? true,
  );
  const run = (): Promise<void> => attempt(showImport(runJob('reread', { ...settings, source })));
</script>

<Dialog
  title="Read {fileName(source)} again"
  width={940}
  action={{ label: 'Read again', disabled: unreadable, run }}
  {onclose}
>
  <p class="muted">
    What it holds now takes the place of what was read from it. Its documents keep your labels and other work.
  </p>
  <Answer to={previews}>
    {#snippet children(shown)}
      {#each shown as table, index (index)}
        <ColumnMapping
          {table}
          tables={settings.tables}
          busy={previews.loading}
          onchange={(tables) => (settings = { ...settings, tables })}
        />
      {/each}
      {#if shown.length > 0}
        <ParameterForm schema={rereadRequest} bind:values={settings} {omit} choiceNames={CHOICE_NAMES} />
      {/if}
    {/snippet}
  </Answer>
</Dialog>
