<script lang="ts">
  import { Play, SlidersHorizontal } from 'lucide';
  import type { Snippet } from 'svelte';
  import type { z } from 'zod';
  import type { JobName } from '../../app/protocol/jobs.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import JobProgress from '../ui/JobProgress.svelte';
  import ParameterForm from '../ui/ParameterForm.svelte';
  import Section from '../ui/Section.svelte';

  /** One evaluation: what it does, its options, its progress, and as `children` its result. */
  interface Props {
    title: string;
    text: string;
    action: string;
    job: JobName;
    schema: z.ZodObject;
    run: (options: Record<string, unknown>) => Promise<unknown>;
    children: Snippet;
  }

  const CHOICE_NAMES = { labels: 'Labels', classes: 'Patent classes' };

  const { title, text, action, job: name, schema, run, children }: Props = $props();
  const job = $derived(jobs.active(name));
  let options = $state.raw<Record<string, unknown>>({});
  let choosing = $state(false);

  const start = (): void => void attempt(run(options));
</script>

<Section {title}>
  <div class="stack">
    <div class="row wrap">
      <p class="muted">{text}</p>
      <Button icon={SlidersHorizontal} disabled={job !== undefined} onclick={() => (choosing = true)}>
        Options…
      </Button>
      <Button kind="primary" icon={Play} disabled={job !== undefined} onclick={start}>{action}</Button>
    </div>
    {#if job}<JobProgress {job} />{/if}
    {@render children()}
  </div>
</Section>

{#if choosing}
  <Dialog
    title={action}
    width={560}
    action={{ label: 'Start', run: start }}
    onclose={() => (choosing = false)}
  >
    <ParameterForm {schema} bind:values={options} choiceNames={CHOICE_NAMES} />
  </Dialog>
{/if}

<style>
  p {
    flex: 1 1 320px;
    padding-right: 24px;
  }
</style>
