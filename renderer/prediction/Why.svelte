<script lang="ts">
  import { formatRange, formatterFor, nameStep } from '../../app/wording/forecasts.ts';
  import DocumentLinks from '../reader/DocumentLinks.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Facts from '../ui/Facts.svelte';
  import { formatNumber, formatPercent } from '../ui/format.ts';
  import Section from '../ui/Section.svelte';

  /** What made the latest model predict as it did for one document. */
  const { document }: { document: number } = $props();

  const explanation = query(['models', 'labels'], () => call('models.explain', { document }));
</script>

<Answer to={explanation}>
  {#snippet children(why)}
    {#if why?.confidence === null}
      <div class="stack">
        <Facts facts={[['Predicted', String(why.predicted)]]} />
        <p class="muted small">
          A tag’s model ranks the documents. It cannot say how likely one is to need the tag.
        </p>
      </div>
    {:else if why}
      {const { predicted, alternatives, interval, forecast, sentences, neighbours } = $derived(why)}
      {const confidence = $derived(why.confidence ?? 0)}
      {const likelier = $derived(alternatives.find(({ probability }) => probability > confidence))}
      <div class="stack">
        <Facts
          facts={interval
            ? [
                forecast
                  ? [`Forecast for ${nameStep(forecast)}`, formatterFor(forecast)(forecast.predicted)]
                  : ['Predicted', formatNumber(Number(predicted))],
                [
                  'Nine times in ten',
                  forecast ? formatRange(forecast) : interval.map(formatNumber).join(' to '),
                ],
              ]
            : [
                ['Predicted', `${predicted}, ${formatPercent(confidence)} sure`],
                [
                  'Otherwise',
                  alternatives
                    .map(({ label, probability }) => `${label} ${formatPercent(probability)}`)
                    .join(', ') || 'nothing likely',
                ],
              ]}
        />
        {#if likelier}
          <p class="muted small">
            {likelier.label} is likelier, but Skein favours a rarer label so that it is not missed.
          </p>
        {/if}
        {#if sentences.length > 0}
          <Section title="Sentences that weighed most" hint="Their share of LinkedRNN’s attention">
            {#each sentences as { attachment, text, weight }, at (at)}
              <p class="sentence">
                <span class="number muted">{formatPercent(weight)}</span><span>
                  <q>{text}</q>{#if attachment}<span class="muted small">&ensp;in {attachment}</span>{/if}
                </span>
              </p>
            {/each}
          </Section>
        {/if}
        {#if neighbours.length > 0}
          <Section title="Neighbours that pulled it">
            <DocumentLinks ids={neighbours.map((neighbour) => neighbour.document)}>
              {#snippet note({ id })}
                {const pull = $derived(neighbours.find((neighbour) => neighbour.document === id)?.pull ?? 0)}
                <span class="muted small">Pull {formatPercent(pull)}</span>
              {/snippet}
            </DocumentLinks>
          </Section>
        {/if}
      </div>
    {/if}
  {/snippet}
</Answer>

<style>
  .sentence {
    display: grid;
    grid-template-columns: 36px minmax(0, 1fr);
    gap: 12px;
    overflow-wrap: anywhere;
  }
</style>
