<script lang="ts">
  import { Download } from 'lucide';
  import type { Snippet } from 'svelte';
  import type { KeptEvaluation } from '../../app/protocol/kept-evaluations.ts';
  import { runJob } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { saveTable } from '../state/save-table.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import { formatMoment } from '../ui/format.ts';

  const LIST = new Intl.ListFormat('en-GB');

  /** A table of scores as `children`, with when it was made and whether it still holds. */
  const { kept, children }: { kept: KeptEvaluation; children: Snippet } = $props();
  const { kind, at, request, changed } = $derived(kept);
  const names = $derived({ ...project.words, words: 'removed words', labels: 'labels' });

  const save = (): Promise<void> =>
    saveTable(`Evaluation of ${kind}`, (out) => runJob('exportEvaluation', { kind, out }));
</script>

{#if changed.length > 0}
  <Callout tone="warning">
    Out of date: the {LIST.format(changed.map((part) => names[part]))} have changed since these scores were made.
  </Callout>
{/if}
{@render children()}
<div class="row">
  <p class="grow muted small">
    Made {formatMoment(project.localDate(at))}
    {project.timeZone}, with seed {request.seed}.
  </p>
  <Button small icon={Download} onclick={save}>Save…</Button>
</div>
