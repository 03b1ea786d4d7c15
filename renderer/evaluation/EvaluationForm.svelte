<script lang="ts">
  import { Play, SlidersHorizontal } from 'lucide';
  import type { Snippet } from 'svelte';
  import type { z } from 'zod';
  import { CHANGES_CORPUS, type JobName } from '../../app/protocol/jobs.ts';
  import type { EvaluationInput } from '../../app/protocol/kept-evaluations.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import JobProgress from '../ui/JobProgress.svelte';
  import ParameterForm from '../ui/ParameterForm.svelte';
  import Section from '../ui/Section.svelte';
  import { runAndKeep } from './kept.ts';

  type Options = Record<string, unknown>;

  /** One evaluation: what it does, its options, its progress, and as `children` its result. */
  interface Props {
    title: string;
    text: string;
    /** Why it cannot be run on this project. */
    obstacle?: string;
    action: string;
    job: JobName;
    schema: z.ZodObject;
    /** The options that cannot work on this project. */
    omit: string[];
    /** The options of the result that is shown, with which the next run starts. */
    last?: Options;
    run: (options: Options) => Promise<EvaluationInput>;
    children: Snippet;
  }

  const CHOICE_NAMES = {
    labels: 'Labels',
    classes: 'Patent classes',
    irrelevant: 'Count as irrelevant',
    skip: 'Skip',
  };

  const {
    title,
    text,
    obstacle,
    action,
    job: name,
    schema,
    omit,
    last = {},
    run,
    children,
  }: Props = $props();
  const job = $derived(jobs.active(name));
  const busy = $derived(jobs.active(name, ...CHANGES_CORPUS) !== undefined);
  const usual = $derived(
    Object.fromEntries(Object.entries(last).filter(([option]) => !omit.includes(option))),
  );
  /** Those in the dialog, which count only once it is confirmed. */
  let chosen = $state.raw<Options>({});
  let choosing = $state(false);

  const start = (options: Options): Promise<void> => runAndKeep(() => run(options));
</script>

<Section {title}>
  <div class="stack">
    <div class="row wrap">
      <p class="muted">{obstacle ?? text}</p>
      {#if !obstacle}
        <Button icon={SlidersHorizontal} disabled={busy} onclick={() => ([chosen, choosing] = [usual, true])}>
          Options…
        </Button>
        <Button kind="primary" icon={Play} disabled={busy} onclick={() => start(usual)}>{action}</Button>{/if}
    </div>
    {#if job}<JobProgress {job} />{/if}
    {@render children()}
  </div>
</Section>

{#if choosing}
  <Dialog
    title={action}
    width={560}
    action={{ label: 'Start', run: () => start(chosen) }}
    onclose={() => (choosing = false)}
  >
    <ParameterForm {schema} {omit} bind:values={chosen} choiceNames={CHOICE_NAMES} />
  </Dialog>
{/if}

<style>
  p {
    flex: 1 1 320px;
    padding-right: 24px;
  }
</style>
