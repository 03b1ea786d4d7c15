<script lang="ts">
  import type { Parameter } from '../../app/protocol/parameters.ts';
  import Field from './Field.svelte';
  import Switch from './Switch.svelte';

  interface Props {
    parameter: Parameter;
    choiceNames: Partial<Record<string, string>>;
    value: unknown;
    onchange: (value: unknown) => void;
  }

  const { parameter, choiceNames, value, onchange }: Props = $props();
  const { label, help, type, list, choices } = $derived(parameter);
  const numeric = $derived(type === 'number' || type === 'integer');

  function spell(setting: unknown): string {
    return ([setting ?? []].flat() as (string | number)[]).join(', ');
  }

  function read(text: string): void {
    const items = (list ? text.split(/[,;]/) : [text]).map((item) => item.trim()).filter(Boolean);
    const settings = numeric ? items.map(Number) : items;
    onchange(list && settings.length > 0 ? settings : settings.at(0));
  }
</script>

{#if type === 'boolean'}
  <div>
    <Switch {label} bind:checked={() => Boolean(value ?? parameter.default), onchange} />
    <p class="muted small">{help}</p>
  </div>
{:else}
  <Field {label} {help}>
    {#if choices && !list}
      <select bind:value={() => spell(value ?? parameter.default), read}>
        {#if parameter.default === undefined}<option value="">Default</option>{/if}
        {#each choices as choice (choice)}
          <option value={choice}>{choiceNames[choice] ?? choice}</option>
        {/each}
      </select>
    {:else}
      <input
        type={numeric && !list ? 'number' : 'text'}
        min={parameter.minimum}
        max={parameter.maximum}
        step={type === 'integer' ? 1 : 'any'}
        placeholder={spell(parameter.default) || 'Optional'}
        value={spell(value)}
        onchange={({ currentTarget }) => read(currentTarget.value)}
      />
    {/if}
  </Field>
{/if}

<style>
  p {
    margin-top: 4px;
  }
</style>
