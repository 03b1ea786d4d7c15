<script lang="ts">
  import type { IconNode } from 'lucide';
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  /** `text` says what to do next, and `children` are the buttons that do it. */
  interface Props {
    icon: IconNode;
    title: string;
    text?: string;
    children?: Snippet;
  }

  const { icon, title, text, children }: Props = $props();
</script>

<div class="empty">
  <span><Icon {icon} size={22} /></span>
  <h2>{title}</h2>
  {#if text}<p class="muted">{text}</p>{/if}
  {#if children}<div class="row wrap">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: 100%;
    padding: 32px;
    text-align: center;
  }
  span {
    display: flex;
    margin-bottom: 8px;
    padding: 13px;
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
  }
  h2 {
    font: 600 18px/1.3 var(--serif);
  }
  p {
    max-width: 400px;
    text-wrap: balance;
  }
  .row {
    justify-content: center;
    width: 100%;
    margin-top: 12px;
  }
</style>
