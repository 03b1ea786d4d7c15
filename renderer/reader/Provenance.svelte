<script lang="ts">
  import { Download, FolderOpen } from 'lucide';
  import type { DocumentView } from '../../app/protocol/documents.ts';
  import { describeLabelConflict } from '../../app/wording/importing.ts';
  import { saveOriginal } from '../attachments/save.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Facts from '../ui/Facts.svelte';
  import { fileName, plural } from '../ui/format.ts';
  import Section from '../ui/Section.svelte';

  const { document }: { document: DocumentView } = $props();
  const conflicts = query(['corpus'], () => call('ledger.labelConflicts', { document: document.id }));
</script>

{#if conflicts.value?.length}
  <Section title="Label conflicts">
    {#each conflicts.value as conflict, index (index)}
      <p>
        <span class="muted" title={conflict.source}>{fileName(conflict.source)}, {conflict.position}:</span>
        {describeLabelConflict(conflict)}
      </p>
    {/each}
  </Section>
{/if}
<Section title="Found in {plural(document.origins.length, 'place')}">
  {#snippet actions()}
    {#if document.kind === 'mail' || document.files.length > 0}
      <Button small icon={Download} onclick={() => saveOriginal({ document: document.id })}>
        Save the original…
      </Button>
    {/if}
    <Button
      small
      icon={FolderOpen}
      onclick={() => attempt(call('shell.revealSource', { document: document.id }))}
    >
      Show the file
    </Button>
  {/snippet}
  {#each document.origins as { source, position, custodian = '', folder = '' }, index (index)}
    <div>
      <Facts
        facts={[
          ['File', source],
          ['Position', position],
          ['Custodian', custodian],
          ['Folder', folder],
        ]}
      />
    </div>
  {/each}
</Section>
<Section title="Fields">
  <Facts facts={[['Id', document.key], ...Object.entries(document.fields)]} />
</Section>

<style>
  div + div {
    padding-top: 8px;
    border-top: 1px solid var(--line);
  }
</style>
