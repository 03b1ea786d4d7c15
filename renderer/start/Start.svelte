<script lang="ts">
  import { ArrowRight, FolderOpen } from 'lucide';
  import { shell } from '../state/shell.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { formatDate } from '../ui/format.ts';
  import Icon from '../ui/Icon.svelte';
  import Logo from '../ui/Logo.svelte';
  import Section from '../ui/Section.svelte';
  import { openProject, openSample } from './importing.ts';
  import FileChooser from './FileChooser.svelte';
</script>

<main>
  <div class="sheet">
    <header class="row">
      <Logo size={64} />
      <div>
        <h1>Skein</h1>
        <p class="muted">Find the subjects and the people in a body of mail or patents.</p>
      </div>
    </header>
    <FileChooser />
    <div class="stack">
      <button class="sample card row" onclick={openSample}>
        <span class="grow">
          <strong>Open the sample</strong>
          <span class="muted small">Public mailing lists, to see what Skein does</span>
        </span>
        <Icon icon={ArrowRight} />
      </button>
      <Section title="Recent projects">
        {#snippet actions()}
          <Button small kind="quiet" icon={FolderOpen} onclick={() => openProject()}>Open…</Button>
        {/snippet}
        <ul>
          {#each shell.state?.recent ?? [] as { path, name, openedAt } (path)}
            <li>
              <button title={path} onclick={() => openProject(path)}>
                <strong class="truncate">{name}</strong>
                <span class="muted small">{formatDate(Date.parse(openedAt))}</span>
                <span class="path muted small truncate">{path}</span>
              </button>
            </li>
          {:else}
            <li class="muted">The projects that you open will be listed here.</li>
          {/each}
        </ul>
      </Section>
    </div>
    <footer class="row muted small">
      <span class="grow">Everything stays on this computer. Skein never uses the network.</span>
      Version {shell.state?.version}
    </footer>
  </div>
</main>

<style>
  main {
    display: flex;
    height: 100%;
    padding: 32px;
    overflow-y: auto;
  }
  .sheet {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 320px;
    gap: 28px 32px;
    width: 900px;
    margin: auto;
  }
  header,
  footer {
    grid-column: 1 / -1;
    gap: 16px;
  }
  h1 {
    font-size: 32px;
    line-height: 1.1;
  }
  header p {
    font-size: var(--text-large);
  }
  .sample {
    padding: 13px 16px;
  }
  .sample:hover {
    border-color: var(--accent);
    color: var(--accent);
  }
  .sample strong {
    display: block;
  }
  ul {
    max-height: 250px;
    margin-inline: -8px;
    padding-inline: 8px;
    overflow-y: auto;
  }
  li button {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    width: calc(100% + 16px);
    margin-inline: -8px;
    padding: 6px 8px;
    border-radius: var(--radius);
  }
  li button:hover {
    background: var(--hover);
  }
  .path {
    grid-column: 1 / -1;
  }
</style>
