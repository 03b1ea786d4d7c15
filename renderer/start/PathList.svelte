<script lang="ts">
  import { FilePlus, FolderPlus, X } from 'lucide';
  import Button from '../ui/Button.svelte';
  import { fileName } from '../ui/format.ts';
  import { pick } from './importing.ts';

  interface Props {
    label: string;
    help: string;
    paths: string[];
    /** Folders may be picked too. */
    folders: boolean;
    onchange: (paths: string[]) => void;
  }

  const { label, help, paths, folders, onchange }: Props = $props();

  async function add(what: 'files' | 'folders'): Promise<void> {
    const picked = await pick(what);
    onchange([...new Set([...paths, ...picked])]);
  }
</script>

<div class="paths row" role="group" aria-label={label}>
  <strong>{label}</strong>
  <div class="grow row wrap">
    {#each paths as path (path)}
      <span class="path row" title={path}>
        <span class="truncate">{fileName(path)}</span>
        <Button
          small
          kind="quiet"
          icon={X}
          label="Leave out {fileName(path)}"
          onclick={() => onchange(paths.filter((other) => other !== path))}
        />
      </span>
    {:else}
      <span class="muted small">{help}</span>
    {/each}
  </div>
  {#if folders}<Button small icon={FolderPlus} onclick={() => add('folders')}>Add a folder</Button>{/if}
  <Button small icon={FilePlus} onclick={() => add('files')}>Add files</Button>
</div>

<style>
  .paths {
    padding: 6px 0;
    border-bottom: 1px solid var(--line);
  }
  strong {
    width: 130px;
    font-weight: 550;
  }
  .path {
    gap: 0;
    padding-left: 9px;
    border-radius: var(--radius);
    background: var(--ground);
  }
</style>
