<script lang="ts">
  import { FilePlus, FolderPlus, Import } from 'lucide';
  import { jobs } from '../state/jobs.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';
  import JobProgress from '../ui/JobProgress.svelte';
  import { importWithOptions, pickAndImport } from './importing.ts';

  const FORMATS = {
    Mail: 'PST, OST, mbox, Maildir, EML, MSG, load files',
    Patents: 'Lens, Google Patents, USPTO, PatentsView',
    Tables: 'CSV, Excel, JSON Lines, edge lists',
  };

  const job = $derived(jobs.active('previewTables', 'import', 'importSample'));
</script>

<div class="fileChooser">
  <Empty
    icon={Import}
    title="Drop files or folders here"
    text="Archives too. Your files are only read, never changed."
  >
    {#if job}
      <JobProgress {job} />
    {:else}
      <Button kind="primary" icon={FolderPlus} onclick={() => pickAndImport('folders')}>
        Choose a folder
      </Button>
      <Button icon={FilePlus} onclick={() => pickAndImport('files')}>Choose files</Button>
      <Button kind="quiet" onclick={importWithOptions}>With options…</Button>
    {/if}
  </Empty>
  <dl class="small">
    {#each Object.entries(FORMATS) as [kind, formats] (kind)}
      <div>
        <dt>{kind}</dt>
        <dd class="muted">{formats}</dd>
      </div>
    {/each}
  </dl>
</div>

<style>
  .fileChooser {
    display: flex;
    flex-direction: column;
    min-height: 370px;
    border: 1px dashed var(--line-strong);
    border-radius: 14px;
    background: var(--surface);
  }
  dl {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 20px;
    margin-inline: 22px;
    padding-block: 16px 18px;
    border-top: 1px solid var(--line);
  }
  dt {
    font-weight: 600;
  }
</style>
