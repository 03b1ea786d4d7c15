<script lang="ts">
  import { CircleCheck, CircleMinus, FolderOpen, Scale } from 'lucide';
  import { describeAgreement, summariseAgreements } from '../../app/wording/agreement.ts';
  import { call, runJob } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { shell } from '../state/shell.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Icon from '../ui/Icon.svelte';
  import Section from '../ui/Section.svelte';

  const libraries = $derived(shell.state?.preferences.gpuLibraries);
  let comparisons = $state(0);
  // Reading the folder and the count makes a change of either try again at once.
  const backends = query([], () =>
    libraries === undefined ? null : runJob('backends', { gpu: comparisons > 0 }),
  );

  async function pickLibraries(): Promise<void> {
    const folder = (await attempt(call('shell.pick', { what: 'folders' })))?.at(0);
    if (folder !== undefined) await shell.prefer({ gpuLibraries: folder });
  }
</script>

<Section
  title="Where models are trained"
  hint="Skein takes the first that works, and moves on to the next if it fails"
>
  {#if backends.loading}<p class="muted" role="status">Trying each one…</p>{/if}
  <Answer to={backends}>
    {#snippet children(found)}
      <table>
        <tbody>
          {#each found as { name, title, available, automatic, device, reason, remedy, agreement } (name)}
            <tr>
              <th scope="row">
                <span class={['row', { muted: !available }]}>
                  <Icon icon={available ? CircleCheck : CircleMinus} /><strong>{title}</strong>
                </span>
              </th>
              <td class="state">
                {#if automatic}<span class="tag">In use</span>{:else}<span class="muted">
                    {#if !available}Not available{:else if reason}Only if chosen{:else}Available{/if}
                  </span>{/if}
              </td>
              <td>
                {#if device}<p>{device}</p>{/if}
                {#if agreement}<p>{describeAgreement(agreement)}</p>{/if}
                {#if reason}<p>{reason}</p>{/if}
                {#if remedy}<p class="muted">{remedy}</p>{/if}
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
      {#if comparisons > 0 && !backends.loading}<p role="status">{summariseAgreements(found)}</p>{/if}
    {/snippet}
  </Answer>
  <div class="row wrap">
    <Button icon={Scale} disabled={backends.loading} onclick={() => comparisons++}>
      Compare GPUs with the processor
    </Button>
    <Button icon={FolderOpen} onclick={pickLibraries}>Folder of CUDA libraries…</Button>
    {#if libraries}
      <span class="truncate" title={libraries}>{libraries}</span>
      <Button kind="quiet" onclick={() => shell.prefer({ gpuLibraries: null })}>Forget it</Button>
    {:else}
      <span class="muted">For an NVIDIA card: CUDA and cuDNN, or a newer libtensorflow.</span>
    {/if}
  </div>
</Section>

<style>
  th,
  td {
    vertical-align: top;
  }
  th,
  .state {
    width: 150px;
  }
</style>
