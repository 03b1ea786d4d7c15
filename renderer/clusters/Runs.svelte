<script lang="ts">
  import type { RunView } from '../../app/protocol/clusters.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { edit } from '../state/edits.ts';
  import { query } from '../state/query.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import { formatMoment } from '../ui/format.ts';
  import Comparison from './Comparison.svelte';
  import { project } from '../state/project.svelte.ts';

  const { run }: { run: RunView } = $props();
  const runs = query(['runs'], () => call('runs.list', {}));
  let compared = $state<number>();
</script>

<Answer to={runs}>
  {#snippet children(list)}
    <table>
      <thead>
        <tr><th>Run</th><th>What</th><th>When ({project.timeZone})</th><td></td></tr>
      </thead>
      <tbody>
        {#each list as { id, description, at } (id)}
          <tr>
            <th scope="row" class="muted">{id}</th>
            <td>{description}</td>
            <td class="muted">{formatMoment(project.localDate(at))}</td>
            <td>
              <div class="row">
                {#if id === run.id}
                  <span class="tag">Shown</span>
                {:else}
                  <Button
                    small
                    aria-pressed={id === compared}
                    onclick={() => (compared = id === compared ? undefined : id)}
                  >
                    Compare
                  </Button>
                  <Button small onclick={() => edit('edit.showRun', { run: id })}>Show</Button>
                {/if}
              </div>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
    {#if list.length === 1}<p class="muted">
        Every later run is kept here, to go back to or to compare.
      </p>{/if}
  {/snippet}
</Answer>
{#if compared !== undefined && compared !== run.id}<Comparison {run} other={compared} />{/if}

<style>
  .row {
    justify-content: flex-end;
    height: 26px;
  }
</style>
