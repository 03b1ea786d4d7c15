<script lang="ts">
  import type { z } from 'zod';
  import { describeParameters, type Parameter } from '../../app/protocol/parameters.ts';
  import ParameterField from './ParameterField.svelte';

  interface Props {
    schema: z.ZodObject;
    /** Holds only what the user has set, so that the rest keep their defaults. */
    values: Record<string, unknown>;
    /** Settings that the caller shows in a way of its own, or not at all. */
    omit?: readonly string[];
    /** An analyst's words for the choices, such as `{ nmf: 'Text only' }`. */
    choiceNames?: Partial<Record<string, string>>;
  }

  let { schema, values = $bindable(), omit = [], choiceNames = {} }: Props = $props();
  const parameters = $derived(describeParameters(schema).filter(({ name }) => !omit.includes(name)));
  const basic = $derived(parameters.filter((parameter) => !parameter.advanced));
  const advanced = $derived(parameters.filter((parameter) => parameter.advanced));
</script>

{#snippet fields(list: Parameter[])}
  <div class="fields">
    {#each list as parameter (parameter.name)}
      <ParameterField
        {parameter}
        {choiceNames}
        value={values[parameter.name]}
        onchange={(value) => (values = { ...values, [parameter.name]: value })}
      />
    {/each}
  </div>
{/snippet}

{#if basic.length > 0}{@render fields(basic)}{/if}
{#if advanced.length > 0}
  <details>
    <summary>Advanced</summary>
    {@render fields(advanced)}
  </details>
{/if}

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(200px, 1fr));
    gap: 14px 16px;
  }
  details .fields {
    margin-top: 12px;
  }
</style>
