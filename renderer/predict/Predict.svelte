<script lang="ts">
  import { FlaskConical, Play, SlidersHorizontal, Tags, TrendingUp } from 'lucide';
  import { trainRequest, type TrainRequest } from '../../app/protocol/prediction.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';
  import JobProgress from '../ui/JobProgress.svelte';
  import Page from '../ui/Page.svelte';
  import ParameterForm from '../ui/ParameterForm.svelte';
  import Curve from './Curve.svelte';
  import Model from './Model.svelte';
  import Protocol from './Protocol.svelte';
  import { CHOICE_NAMES, train } from './training.ts';

  const model = query(['corpus', 'models'], () => call('models.get', {}));
  const targets = query(['corpus', 'labels'], () => call('models.targets', {}));
  const job = $derived(jobs.active('train', 'predict'));
  const { labels, series, columns } = $derived(targets.value ?? { labels: [], series: 0, columns: [] });
  const ready = $derived(labels.length > 1 || series > 0);

  let options = $state.raw<Partial<TrainRequest>>();
  let testing = $state(false);
  const openOptions = (): void => void (options = model.value?.request ?? {});
</script>

{#if model.value === null && !job && targets.value}
  <Empty
    icon={TrendingUp}
    title={ready ? 'Ready to learn' : 'Label a few, and Skein predicts the rest'}
    text={ready
      ? `Skein compares several models on what is known, and predicts every ${project.words.document} with the best.`
      : `Give at least two different labels to a handful of ${project.words.documents} each, or import a table of labels.`}
  >
    {#if ready}
      <Button kind="primary" icon={Play} onclick={() => train({})}>Train</Button>
    {:else}
      <Button kind="primary" icon={Tags} onclick={() => view.show('review')}>Start labelling</Button>
    {/if}
    {#if ready || columns.length > 0}<Button onclick={openOptions}>With options…</Button>{/if}
  </Empty>
{:else}
  <Page
    title="Predict"
    lead={model.value?.target === 'next-value'
      ? 'Skein learns from the past of each series and of those linked to it.'
      : `Skein learns from the text and the ${project.words.links}. Predictions never replace your labels.`}
  >
    {#snippet actions()}
      <Button kind="quiet" icon={FlaskConical} onclick={() => (testing = true)}>Test the models…</Button>
      <Button icon={SlidersHorizontal} disabled={job !== undefined} onclick={openOptions}>Options…</Button>
      <Button
        kind="primary"
        icon={Play}
        disabled={job !== undefined}
        onclick={() => train(model.value?.request ?? {})}
      >
        Train again
      </Button>
    {/snippet}
    {#if model.error}<Callout tone="error">{model.error}</Callout>{/if}
    {#if job}
      <div class="card stack">
        <JobProgress {job} />
        {#if job.curve.length > 1}<Curve points={job.curve} />{/if}
      </div>
    {/if}
    {#if model.value}<Model model={model.value} />{/if}
  </Page>
{/if}

{#if options}
  <Dialog
    title="Train a model"
    width={620}
    action={{ label: 'Train', run: () => void train(options ?? {}) }}
    onclose={() => (options = undefined)}
  >
    {#if columns.length > 0}<p class="muted">Columns of numbers: {columns.join(', ')}</p>{/if}
    <ParameterForm
      schema={trainRequest}
      bind:values={() => options ?? {}, (values) => (options = values)}
      omit={columns.length > 0 ? [] : ['column']}
      choiceNames={CHOICE_NAMES}
    />
  </Dialog>
{/if}
{#if testing}<Protocol request={model.value?.request} onclose={() => (testing = false)} />{/if}
