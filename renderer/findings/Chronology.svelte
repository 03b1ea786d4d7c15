<script lang="ts">
  import { CalendarClock, Download } from 'lucide';
  import { save } from '../exporting/save.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Empty from '../ui/Empty.svelte';
  import { plural } from '../ui/format.ts';
  import Page from '../ui/Page.svelte';
  import Switch from '../ui/Switch.svelte';
  import FindingList from './FindingList.svelte';

  const FORMATS = ['docx', 'pdf', 'xlsx'] as const;

  const found = query(['corpus', 'findings'], () => call('findings.list', { filter: {} }));
  const count = $derived(found.value?.length ?? 0);
  const setAside = $derived(found.value?.filter((finding) => finding.setAside).length ?? 0);
  const outside = $derived(found.loading ? 0 : (project.overview?.findings ?? 0) - count);
  let withSetAside = $state(false);
</script>

<Page
  title="Chronology"
  lead="{plural(count, 'finding')}. Times are in {project.timeZone}, which Settings can change."
>
  {#snippet actions()}
    {#each FORMATS as format (format)}
      <Button
        icon={Download}
        disabled={count === 0}
        aria-label="Chronology as {format.toUpperCase()}"
        onclick={() => save('chronology', format, { filter: { withSetAside } })}
      >
        {format.toUpperCase()}
      </Button>
    {/each}
  {/snippet}
  {#if setAside > 0}
    <Callout tone="warning">
      <p>
        {plural(setAside, 'finding is on a document that is', 'findings are on documents that are')} set aside.
      </p>
      <Switch label="Include what is set aside in the export" bind:checked={withSetAside} />
    </Callout>
  {/if}
  {#if outside > 0 && project.analysis?.parent}
    <Callout>
      {plural(outside, 'more finding is', 'more findings are')} outside this analysis.
      <button class="link" onclick={() => view.openInWholeProject({}, { screen: 'chronology' })}>
        Show the whole project
      </button>
    </Callout>
  {/if}
  <Answer to={found}>
    {#snippet children(findings)}
      {#if findings.length > 0}
        <FindingList {findings} />
      {:else}
        <Empty icon={CalendarClock} title="No findings" text="Select a passage in the reader and press F." />
      {/if}
    {/snippet}
  </Answer>
</Page>
