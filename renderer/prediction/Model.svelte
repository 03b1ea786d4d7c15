<script lang="ts">
  import { Map as MapIcon } from 'lucide';
  import { BACKEND_TITLES, type ModelView } from '../../app/protocol/prediction.ts';
  import { describeErrors, formatAmount } from '../../app/wording/forecasts.ts';
  import FacetBars from '../search/FacetBars.svelte';
  import type { ColourBy } from '../map/colouring.ts';
  import { preferences } from '../map/preferences.svelte.ts';
  import { showOnMap } from '../map/show.ts';
  import { reviewChoices } from '../review/choices.svelte.ts';
  import Validation from '../review/Validation.svelte';
  import { call, runJob } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Columns from '../ui/Columns.svelte';
  import Facts from '../ui/Facts.svelte';
  import { formatMoment, formatNumber, formatPercent } from '../ui/format.ts';
  import Section from '../ui/Section.svelte';
  import Stat from '../ui/Stat.svelte';
  import Confusion from './Confusion.svelte';
  import Curve from './Curve.svelte';
  import Forecasts from './Forecasts.svelte';
  import History from './History.svelte';
  import { CHOICE_NAMES, formatScore, scoresOf } from './training.ts';

  const { model }: { model: ModelView } = $props();

  const scores = $derived(scoresOf(model.scores));
  const confusion = query(['models'], () => call('models.confusion', { model: model.id }));
  const sample = query(['corpus', 'labels'], () => call('review.sample', {}));
  const backend = $derived(
    model.backend === null
      ? 'Linear models only, on the processor'
      : [BACKEND_TITLES[model.backend], model.device].filter(Boolean).join(': '),
  );

  function showSample(): void {
    reviewChoices().mode = 'labels';
    reviewChoices().queue = 'drawn';
    view.show('review');
  }

  function colourMap(colourBy: ColourBy): void {
    preferences.colourBy = colourBy;
    showOnMap();
  }
</script>

{#if model.newer > 0 || model.seriesGrew}
  <Callout>
    {model.seriesGrew ? 'Further steps of the series' : project.count(model.newer)} came after this model.
    <Button
      small
      disabled={jobs.active('train', 'predict') !== undefined}
      onclick={() => attempt(runJob('predict', {}))}
    >
      Predict them without training
    </Button>
  </Callout>
{/if}
{#if sample.value?.finished === false}
  <Callout>
    Predictions for {project.count(sample.value.documents.length)} are hidden until the validation sample is finished.
    <Button small onclick={showSample}>Go to the sample</Button>
  </Callout>
{/if}
{#if model.forecastErrors}
  <p>
    {describeErrors(model.forecastErrors)}
    <span class="muted">Those steps also chose the model, so its figure leans to the hopeful side.</span>
  </p>
{:else}
  <div class="row wrap">
    <Stat
      label="Predicted"
      value={formatNumber(model.predictions)}
      detail="From {formatNumber(model.training + model.validation)} known"
      open={() => view.go({ screen: 'documents', filter: {}, order: 'uncertain' })}
    />
    {#each scores as { key, title, meaning } (key)}<Stat
        label={title}
        value={formatScore(model.scores[key])}
        detail={meaning}
      />{/each}
  </div>
  <p class="muted small">
    These scores are on {formatNumber(model.validation)} of the known, which also chose the model, so they lean
    to the hopeful side.
    {#if model.classes.length > 0}For recall and precision with intervals, draw a random sample in Review.{/if}
  </p>
{/if}
{#if model.target === 'next-value'}<Forecasts {model} />{/if}
{#if project.overview?.run}
  <div class="row wrap">
    <Button small icon={MapIcon} onclick={() => colourMap('prediction')}>Predictions on the map</Button>
    <Button small icon={MapIcon} onclick={() => colourMap('confidence')}>Confidence on the map</Button>
  </div>
{/if}
<Columns>
  <Section
    title="Models side by side"
    hint="On {formatNumber(model.validation)} that none of them learnt from"
  >
    <table>
      <thead>
        <tr>
          <th>Model</th>
          {#each scores as { key, title } (key)}<th class="number">{title}</th>{/each}
          {#if model.forecastErrors}<th class="number">Off by</th>{/if}
          <th class="number">Time</th>
          <th class="number">Used</th>
        </tr>
      </thead>
      <tbody>
        {#each model.candidates as candidate (candidate.title)}
          <tr class={{ muted: candidate.share === 0 }}>
            <th scope="row">{candidate.title}</th>
            {#each scores as { key } (key)}<td class="number">{formatScore(candidate[key])}</td>{/each}
            {#if candidate.meanError !== undefined}<td class="number">
                {formatAmount(candidate.meanError)}
              </td>{/if}
            <td class="number">{candidate.seconds.toFixed(1)} s</td>
            <td class="number">{candidate.share > 0 ? formatPercent(candidate.share) : '–'}</td>
          </tr>
        {/each}
      </tbody>
    </table>
    <Facts
      facts={[
        ['Predicts', model.request.column ?? CHOICE_NAMES[model.target]],
        ['Chosen', model.description],
        ['Backend', backend],
        [
          'Made',
          `${formatMoment(project.localDate(model.at))} ${project.timeZone}, seed ${model.request.seed}`,
        ],
      ]}
    />
  </Section>
  {#if model.curve.length > 1}<Section title="Training curve"><Curve points={model.curve} /></Section>{/if}
  {#if model.classes.length > 0}<FacetBars
      title="Predicted labels"
      facet="prediction"
      filter={view.filter}
    />{/if}
</Columns>
{#if confusion.value}
  <Section
    title="Where it goes wrong"
    hint="Known labels down the side; across, what it predicted before it learnt from these too"
  >
    <Confusion confusion={confusion.value} />
  </Section>
{/if}
{#if sample.value?.finished}<Section title="Random validation sample">
    <Validation sample={sample.value} />
  </Section>{/if}
<History current={model} />
