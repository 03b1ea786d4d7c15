<script lang="ts">
  import { CircleAlert, Info, TriangleAlert } from 'lucide';
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

  const { tone = 'info', children }: { tone?: keyof typeof ICONS; children: Snippet } = $props();
</script>

<div class={['callout', tone]} role={tone === 'error' ? 'alert' : undefined}>
  <span><Icon icon={ICONS[tone]} /></span>
  <div class="grow">{@render children()}</div>
</div>

<style>
  .callout {
    display: flex;
    gap: 9px;
    padding: 9px 12px;
    border-radius: 8px;
    background: var(--accent-soft);
    overflow-wrap: anywhere;
  }
  span {
    display: flex;
    padding-top: 1px;
    color: var(--tone, var(--accent));
  }
  .warning {
    --tone: var(--warning);
    background: var(--warning-soft);
  }
  .error {
    --tone: var(--danger);
    background: var(--danger-soft);
  }
</style>
