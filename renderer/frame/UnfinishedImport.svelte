<!-- Stands above every screen until a stopped import is finished, since every count and search is short of it. -->
<script lang="ts">
  import { pathsOf } from '../../app/requests/importing.ts';
  import { UNFINISHED_NOTICE } from '../../app/protocol/ledger.ts';
  import { runImport } from '../start/importing.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import { fileName, plural } from '../ui/format.ts';

  const requests = $derived(project.overview?.unfinishedImports ?? []);
  const paths = $derived(requests.flatMap(pathsOf));

  async function finish(): Promise<void> {
    if (!(await attempt(call('shell.pickUnfinished', {})))) return;
    await Promise.all(requests.map((request) => runImport(request)));
  }
</script>

{#if paths.length > 0 && !jobs.active('import', 'importSample', 'prepare')}
  <section aria-label="Unfinished import">
    <Callout tone="warning">
      <div class="row">
        <p class="grow" title={paths.join('\n')}>
          {UNFINISHED_NOTICE} It was reading
          <strong>{fileName(paths[0])}</strong>{paths.length > 1
            ? ` and ${plural(paths.length - 1, 'other input')}`
            : ''}.
        </p>
        <Button onclick={finish}>Finish the import</Button>
      </div>
    </Callout>
  </section>
{/if}

<style>
  section {
    flex: none;
    padding: 8px;
    border-bottom: 1px solid var(--line);
  }
  section :global(.callout) {
    align-items: center;
    padding-block: 5px;
  }
</style>
