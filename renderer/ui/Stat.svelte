<script lang="ts">
  interface Props {
    label: string;
    value: string;
    detail?: string;
    /** Shows what is behind the number. */
    open?: () => void;
  }

  const { label, value, detail, open }: Props = $props();
</script>

{#snippet content()}
  <span class="muted small">{label}</span>
  <strong>{value}</strong>
  {#if detail}<span class="muted small">{detail}</span>{/if}
{/snippet}

{#if open}
  <button class="stat" onclick={open}>{@render content()}</button>
{:else}
  <div class="stat">{@render content()}</div>
{/if}

<style>
  .stat {
    display: flex;
    flex: 1 1 104px;
    flex-direction: column;
    align-self: stretch;
    padding: 10px 14px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--sunken);
  }
  button:hover {
    border-color: var(--accent);
  }
  strong {
    font-size: 19px;
    letter-spacing: -0.02em;
    white-space: nowrap;
  }
</style>
