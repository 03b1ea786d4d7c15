<script lang="ts" generics="Value extends string | number">
  interface Props {
    label: string;
    options: readonly { value: Value; label: string }[];
    value: Value;
  }

  let { label, options, value = $bindable() }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as option (option.value)}
    <button type="button" aria-pressed={option.value === value} onclick={() => (value = option.value)}>
      {option.label}
    </button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    width: fit-content;
    padding: 2px;
    border-radius: 8px;
    background: var(--ground);
  }
  button {
    height: 26px;
    padding: 0 10px;
    border-radius: var(--radius);
    color: var(--muted);
    font-size: var(--text-small);
    font-weight: 500;
    white-space: nowrap;
  }
  button:hover {
    color: var(--ink);
  }
  [aria-pressed='true'] {
    background: var(--raised);
    box-shadow:
      0 0 0 1px var(--line),
      var(--shadow-small);
    color: var(--ink);
  }
</style>
