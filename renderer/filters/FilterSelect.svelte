<script lang="ts" generics="Choice">
  import Field from '../ui/Field.svelte';

  interface Props {
    label: string;
    choices: Choice[];
    describe?: (choice: Choice) => string;
    /** Undefined lets everything through. */
    value: Choice | undefined;
    onchange: (choice: Choice | undefined) => void;
  }

  const { label, choices, describe = String, value, onchange }: Props = $props();
  const position = $derived(choices.findIndex((choice) => choice === value));
</script>

{#if choices.length > 0}
  <Field {label}>
    <select bind:value={() => position, (index) => onchange(index < 0 ? undefined : choices[index])}>
      <option value={-1}>Any</option>
      {#each choices as choice, index (index)}<option value={index}>{describe(choice)}</option>{/each}
    </select>
  </Field>
{/if}
