<script lang="ts">
  import { FlaskConical, Play, SlidersHorizontal, Tags, TrendingUp } from 'lucide';
  import { call } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Empty from '../ui/Empty.svelte';
  import JobProgress from '../ui/JobProgress.svelte';
  import Page from '../ui/Page.svelte';
  import Curve from './Curve.svelte';
  import Model from './Model.svelte';
  import Protocol from './Protocol.svelte';
  import TagModel from './TagModel.svelte';
  import TrainDialog from './TrainDialog.svelte';
  import { targetsOnOffer, train } from './training.ts';

  const model = query(['corpus', 'models'], () => call('models.get', {}));
  const targets = query(['corpus', 'labels'], () => call('models.targets', {}));
  const job = $derived(jobs.active('train', 'predict'));
  const offered = $derived(targets.value ? targetsOnOffer(targets.value) : []);
  /** A column has to be chosen first. */
  const ready = $derived(offered.some((target) => target !== 'column'));
  const isOfTags = $derived(model.value?.target === 'tag');
  const target = $derived(offered.find((name) => name === model.value?.target));
  const canRepeat = $derived(isOfTags || target !== undefined);

  let choosing = $state(false);
  let testing = $state(false);
  const openOptions = (): void => void (choosing = true);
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
      <Button kind="primary" icon={Play} onclick={() => train({ target: offered[0] })}>Train</Button>
    {:else}
      <Button kind="primary" icon={Tags} onclick={() => view.show('review')}>Start labelling</Button>
    {/if}
    {#if offered.length > 0}<Button onclick={openOptions}>With options…</Button>{/if}
  </Empty>
{:else}
  <Page
    title="Predict"
    lead={model.value?.target === 'next-value'
      ? 'Skein learns from the past of each series and of those linked to it.'
      : `Skein learns from the text and the ${project.words.links}. Predictions never replace your labels.`}
  >
    {#snippet actions()}
      <Button kind="quiet" icon={FlaskConical} disabled={!target} onclick={() => (testing = true)}>
        Test the models…
      </Button>
      <Button
        icon={SlidersHorizontal}
        disabled={job !== undefined || offered.length === 0}
        onclick={openOptions}
      >
        Options…
      </Button>
      <Button
        kind="primary"
        icon={Play}
        title={canRepeat || job ? undefined : 'There are too few labels to train on'}
        disabled={job !== undefined || !canRepeat}
        onclick={() => train({ ...model.value?.request, target })}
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
    {#if model.value && isOfTags}<TagModel model={model.value} />{:else if model.value}<Model
        model={model.value}
      />{/if}
  </Page>
{/if}

{#if choosing && targets.value}
  <TrainDialog
    targets={targets.value}
    earlier={isOfTags ? undefined : model.value?.request}
    onclose={() => (choosing = false)}
  />
{/if}
{#if testing && model.value}<Protocol
    request={{ ...model.value.request, target }}
    onclose={() => (testing = false)}
  />{/if}
