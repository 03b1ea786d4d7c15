<script lang="ts" generics="Value">
  import Button from '../ui/Button.svelte';
  import Section from '../ui/Section.svelte';

  interface Props {
    title: string;
    options: { value: Value; label: string }[];
    chosen: Value[];
  }

  let { title, options, chosen = $bindable() }: Props = $props();
  const all = $derived(options.every(({ value }) => chosen.includes(value)));
</script>

<Section {title}>
  {#snippet actions()}
    <Button
      small
      kind="quiet"
      aria-label="{all ? 'None' : 'All'} of the {title.toLowerCase()}"
      onclick={() => (chosen = all ? [] : options.map(({ value }) => value))}
    >
      {all ? 'None' : 'All'}
    </Button>
  {/snippet}
  {#each options as { value, label } (value)}
    <label class="row">
      <input type="checkbox" {value} bind:group={chosen} /><span class="truncate" title={label}>{label}</span>
    </label>
  {/each}
</Section>
