<script lang="ts">
  import { untrack } from 'svelte';
  import { z } from 'zod';
  import { MAX_TRANSDUCTIVE_NODES } from '../../app/protocol/limits.ts';
  import { describeParameters } from '../../app/protocol/parameters.ts';
  import {
    type Target,
    type TargetsView,
    SERIES_MODELS,
    trainRequest,
    type TrainRequest,
  } from '../../app/protocol/prediction.ts';
  import { project } from '../state/project.svelte.ts';
  import Callout from '../ui/Callout.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import { formatNumber } from '../ui/format.ts';
  import ParameterForm from '../ui/ParameterForm.svelte';
  import { CHOICE_NAMES, targetsOnOffer, train } from './training.ts';

  interface Props {
    targets: TargetsView;
    /** That of the model in use. */
    earlier?: TrainRequest;
    onclose: () => void;
  }

  /** Offers only what this project can be trained with. */
  const { targets, earlier, onclose }: Props = $props();
  const {
    target: lastTarget,
    column: lastColumn,
    ...lastSettings
  } = untrack((): Partial<TrainRequest> => earlier ?? {});
  const offered = untrack(() => targetsOnOffer(targets));

  let target = $state<Target>(
    offered.find((name) => name === (lastColumn ? 'column' : lastTarget)) ?? offered[0],
  );
  let column = $state(lastColumn ?? untrack(() => targets.columns.at(0)));
  let settings = $state.raw(lastSettings);

  const { documents, links, people } = $derived(project.overview ?? { documents: 0, links: 0, people: 0 });
  const fitsTables = $derived(links + people > 0 && documents <= MAX_TRANSDUCTIVE_NODES);
  const models = $derived(
    trainRequest.shape.model
      .unwrap()
      .options.filter((name) =>
        SERIES_MODELS.includes(name) ? target === 'next-value' : fitsTables || !/node2vec|gcn/.test(name),
      ),
  );
  const schema = $derived(
    trainRequest.extend({
      model: z
        .enum(models)
        .optional()
        .meta(trainRequest.shape.model.meta() ?? {}),
    }),
  );
  const values = $derived({ ...settings, model: models.find((name) => name === settings.model) });
  const unusable = $derived.by(() => {
    const field = schema.safeParse(values).error?.issues[0].path[0];
    return describeParameters(schema).find(({ name }) => name === field);
  });

  function run(): void {
    void train({ ...values, target, column: target === 'column' ? column : undefined });
  }
</script>

<Dialog
  title="Train a model"
  width={620}
  action={{ label: 'Train', run, disabled: unusable !== undefined }}
  {onclose}
>
  {#if unusable}
    <Callout tone="error">
      {unusable.label} must be a whole number from {formatNumber(unusable.minimum ?? 0)} to {formatNumber(
        unusable.maximum ?? 0,
      )}.
    </Callout>
  {/if}
  <Field label="Predict">
    <select bind:value={target}>
      {#each offered as name (name)}<option value={name}>{CHOICE_NAMES[name]}</option>{/each}
    </select>
  </Field>
  {#if target === 'column'}
    <Field label="Column">
      <select bind:value={column}>
        {#each targets.columns as name (name)}<option value={name}>{name}</option>{/each}
      </select>
    </Field>
  {/if}
  <ParameterForm
    {schema}
    bind:values={() => values, (changed) => (settings = changed)}
    omit={['target', 'column', 'tag', 'query']}
    choiceNames={CHOICE_NAMES}
  />
</Dialog>
