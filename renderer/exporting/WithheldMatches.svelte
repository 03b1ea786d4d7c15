<script lang="ts">
  import type { NamedDocument, WithheldMatch } from '../../app/protocol/load-files.ts';
  import { formatCount } from '../../app/wording/format.ts';
  import { describeStop, describeUnlisted } from '../../app/wording/load-files.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';

  let { matches, allow = $bindable() }: { matches: WithheldMatch[]; allow: string[] } = $props();
  const open = $derived(
    matches.flatMap(({ code, documents }) => (code !== null && allow.includes(code) ? [] : documents)),
  );

  function toggle(code: string): void {
    allow = allow.includes(code) ? allow.filter((other) => other !== code) : [...allow, code];
  }

  function list(documents: NamedDocument[]): void {
    view.openInWholeProject({ documents: documents.map(({ row }) => row), withSetAside: true });
  }
</script>

<Callout tone="error">
  {describeStop(matches)} Allow what is harmless, such as a stock phrase. Tag the rest “withheld”, or leave it out.
</Callout>
<ul aria-label="Matches with what is withheld">
  {#each matches as match, index (index)}
    {const { code, documents, reasons } = $derived(match)}
    <li>
      <div class="row">
        <strong class="grow">
          {documents[0].title || documents[0].id}
          {#if documents.length > 1}and {formatCount(documents.length - 1, 'other')}{/if}
        </strong>
        <Button small onclick={() => list([...documents, ...reasons.map(({ withheld }) => withheld)])}>
          Read
        </Button>
        {#if code === null}
          <span class="muted">Cannot be allowed</span>
        {:else}
          <label class="row">
            <input type="checkbox" checked={allow.includes(code)} onchange={() => toggle(code)} /> Allow
          </label>
        {/if}
      </div>
      {#each reasons as { how, withheld }, at (at)}
        <p class="small">{how} the withheld “{withheld.title || withheld.id}”.</p>
      {/each}
      {#if match.more > 0}<p class="small"><strong>{describeUnlisted(match)}</strong></p>{/if}
    </li>
  {/each}
</ul>
<div>
  <Button small disabled={open.length === 0} onclick={() => list(open)}>
    List {formatCount(open.length, 'document')} not allowed
  </Button>
</div>

<style>
  ul {
    flex: none;
    max-height: 40vh;
    margin: 0;
    padding: 0;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }

  li {
    display: grid;
    gap: 4px;
    padding: 8px 8px 8px 0;
    border-bottom: 1px solid var(--line);
  }
</style>
