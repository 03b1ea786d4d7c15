<script lang="ts">
  let { label, checked = $bindable() }: { label: string; checked: boolean } = $props();
</script>

<button type="button" class="row" role="switch" aria-checked={checked} onclick={() => (checked = !checked)}>
  <span></span>{label}
</button>

<style>
  button {
    width: fit-content;
    border-radius: var(--radius);
    outline-offset: 2px;
  }
  span {
    flex: none;
    width: 26px;
    padding: 2px;
    border-radius: 8px;
    background: var(--line-strong);
  }
  span::before {
    content: '';
    display: block;
    width: 12px;
    height: 12px;
    border-radius: 50%;
    background: var(--surface);
    transition: translate 0.12s;
  }
  [aria-checked='true'] span {
    background: var(--accent);
  }
  [aria-checked='true'] span::before {
    translate: 10px;
  }
</style>
