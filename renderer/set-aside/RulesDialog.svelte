<script lang="ts">
  import { call } from '../state/bridge.svelte.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { formatDate, formatNumber } from '../ui/format.ts';

  const { onclose }: { onclose: () => void } = $props();
  const rules = query(['corpus'], () => call('setAside.rules', {}));

  function list(rule: number): void {
    onclose();
    view.openInWholeProject({ setAsideBy: rule });
  }
</script>

<Dialog title="Set aside" width={640} {onclose}>
  {#if rules.value?.length === 0}
    <p class="muted">Nothing is set aside.</p>
  {:else if rules.value}
    <p class="muted">
      These rules keep {project.words.documents} out of searches, new clusters, training, suggestions and exports,
      in the whole project.
    </p>
    <ul aria-label="Rules">
      {#each rules.value as { id, at, reason, description, documents, exclusive } (id)}
        <li class="row">
          <div class="grow">
            <strong>{reason}</strong>
            <p class="small muted">
              {formatDate(project.localDate(at))} · {description}
              {#if exclusive < documents}· {formatNumber(documents - exclusive)} also in another rule{/if}
            </p>
          </div>
          <button class="link" onclick={() => list(id)}>{project.count(documents)}</button>
          <Button small aria-label="Restore {reason}" onclick={() => edit('edit.restore', { rules: [id] })}>
            Restore
          </Button>
        </li>
      {/each}
    </ul>
  {/if}
</Dialog>

<style>
  li {
    gap: 14px;
    padding: 10px 0;
    border-top: 1px solid var(--line);
  }
  div {
    overflow-wrap: anywhere;
  }
  .link {
    flex: none;
  }
</style>
