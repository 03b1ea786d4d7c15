<script lang="ts">
  import { Download, Hash, List, Sprout, Trash2, X } from 'lucide';
  import ClusterThese from '../analyses/ClusterThese.svelte';
  import SeedDialog from '../clusters/SeedDialog.svelte';
  import SetAsideButton from '../set-aside/SetAsideButton.svelte';
  import { call, runJob } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { attempt, notices } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { selection } from '../state/selection.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import TagDialog from '../tags/TagDialog.svelte';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { plural } from '../ui/format.ts';
  import LabelMenu from './LabelMenu.svelte';

  let asking = $state<'tag' | 'seed' | 'remove'>();
  const removal = $derived(jobs.active('remove'));
  const filter = $derived({ documents: selection.ids, withSetAside: true });
  const losses = query(['corpus', 'runs', 'models'], () =>
    asking === 'remove' ? call('documents.losses', { filter }) : null,
  );

  async function remove(): Promise<void> {
    const removing = runJob('remove', { filter });
    view.replace({ document: null });
    const result = await attempt(removing);
    if (!result) return;
    selection.clear();
    view.reset('documents', view.analysis);
    notices.tell(`Removed ${project.count(result.removed)} from the project.`);
  }
</script>

<section class="row wrap" aria-label="Selection">
  <strong aria-live="polite">{project.count(selection.size)} selected</strong>
  <Button small icon={Hash} onclick={() => (asking = 'tag')}>Tag…</Button>
  <LabelMenu documents={selection.ids} />
  <Button small icon={List} onclick={() => view.openDocuments({ documents: selection.ids })}>List</Button>
  <Button small icon={Download} onclick={() => view.show('export')}>Export</Button>
  <ClusterThese small filter={{ documents: selection.ids }} name="Selection" />
  {#if project.run}<Button
      small
      icon={Sprout}
      disabled={jobs.active('cluster', 'steer') !== undefined}
      onclick={() => (asking = 'seed')}
    >
      Seed a cluster…
    </Button>{/if}
  <SetAsideButton small {filter} />
  <Button
    small
    kind="quiet"
    icon={Trash2}
    disabled={removal !== undefined}
    onclick={() => (asking = 'remove')}
  >
    {removal?.state === 'waiting' ? 'Removing after the running job…' : 'Remove…'}
  </Button>
  <span class="grow"></span>
  <Button small kind="quiet" icon={X} onclick={() => selection.clear()}>Clear selection</Button>
</section>

{#if asking === 'seed'}
  <SeedDialog onclose={() => (asking = undefined)} />
{:else if asking === 'tag'}
  <TagDialog documents={selection.ids} onclose={() => (asking = undefined)} />
{:else if asking === 'remove'}
  <Dialog
    title="Remove {project.count(selection.size)} for good?"
    action={{ label: 'Remove', danger: true, run: remove }}
    onclose={() => (asking = undefined)}
  >
    <p>
      They leave the project file and its search index, and any backup that an upgrade left beside it is
      deleted. Your source files are not touched.
    </p>
    <Callout tone="warning">
      This cannot be undone, and the history of your edits goes too.
      {#if losses.value && losses.value.runs + losses.value.models > 0}
        So do {plural(losses.value.runs, 'clustering')} and {plural(losses.value.models, 'model')} that hold these
        {project.words.documents}.
      {/if}
      {#if losses.value?.findings}The chronology loses {plural(losses.value.findings, 'finding')}.{/if}
      Your labels, names and notes stay.
    </Callout>
    <p>To get them out of the way and lose nothing, set them aside.</p>
  </Dialog>
{/if}

<style>
  section {
    flex: none;
    padding: 9px 14px 8px;
    border-top: 1px solid var(--line);
    background: var(--accent-soft);
  }
  strong {
    margin-right: 8px;
  }
</style>
