<script lang="ts">
  import type { ModelView } from '../../app/protocol/prediction.ts';
  import { call, runJob } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { formatMoment, formatNumber } from '../ui/format.ts';
  import Section from '../ui/Section.svelte';
  import { formatScore, scoresOf } from './training.ts';
  import { project } from '../state/project.svelte.ts';

  /** Every training in the project, and the way back to an earlier one. */
  const { current }: { current: ModelView } = $props();

  const models = query(['models'], () => call('models.list', {}));
  const trained = $derived(models.value?.filter(({ reuses }) => reuses === undefined) ?? []);
</script>

{#if trained.length > 1}
  <Section title="All trainings" hint="Scores compare only where the labels and the seed were the same">
    <table>
      <thead>
        <tr>
          <th>Model</th>
          <th>Made ({project.timeZone})</th>
          <th class="number">Known</th>
          <th class="number">Score</th>
          <th><span class="visually-hidden">Use</span></th>
        </tr>
      </thead>
      <tbody>
        {#each trained as { id, at, description, scores, training, validation } (id)}
          {const score = $derived(scoresOf(scores).at(0))}
          <tr>
            <th scope="row">{id}. {description}</th>
            <td>{formatMoment(project.localDate(at))}</td>
            <td class="number">{formatNumber(training + validation)}</td>
            <td class="number">
              {#if score}<span class="muted">{score.title}</span> {formatScore(scores[score.key])}{/if}
            </td>
            <td class="number">
              {#if id === (current.reuses ?? current.id)}
                <span class="tag">In use</span>
              {:else}
                <Button
                  small
                  disabled={jobs.active('train', 'predict') !== undefined}
                  onclick={() => attempt(runJob('predict', { model: id }))}
                >
                  Use again
                </Button>
              {/if}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </Section>
{/if}
