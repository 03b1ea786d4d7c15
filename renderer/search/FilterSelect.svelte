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
  /** The filter may hold a choice that has since gone, such as a label that no document has any more. */
  const listed = $derived(value === undefined || choices.includes(value) ? choices : [...choices, value]);
  const position = $derived(listed.findIndex((choice) => choice === value));
</script>

{#if listed.length > 0}
  <Field {label}>
    <select bind:value={() => position, (index) => onchange(index < 0 ? undefined : listed[index])}>
      <option value={-1}>Any</option>
      {#each listed as choice, index (index)}<option value={index}>{describe(choice)}</option>{/each}
    </select>
  </Field>
{/if}
