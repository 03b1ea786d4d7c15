<script lang="ts">
  import type { IconNode } from 'lucide';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Icon from './Icon.svelte';

  interface Props extends HTMLButtonAttributes {
    kind?: 'plain' | 'primary' | 'quiet' | 'danger';
    icon?: IconNode;
    /** The name and tooltip of a button that shows only its icon. */
    label?: string;
    small?: boolean;
    /** Each of several quick clicks counts, as for zooming. Otherwise a double click is one press. */
    repeats?: boolean;
  }

  const {
    kind = 'plain',
    icon,
    label,
    small = false,
    repeats = false,
    onclick,
    children,
    ...attributes
  }: Props = $props();

  const click: Props['onclick'] = (event) => {
    if (event.detail > 1 && !repeats) event.preventDefault();
    else onclick?.(event);
  };
</script>

<button
  type="button"
  class={[kind, { small, square: !children }]}
  aria-label={label}
  title={label}
  onclick={click}
  {...attributes}
>
  {#if icon}<Icon {icon} size={small ? 14 : 16} />{/if}
  {@render children?.()}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--control);
    padding: 0 11px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: 500;
    white-space: nowrap;
  }
  button:focus-visible {
    outline-offset: 1px;
  }
  button:disabled {
    opacity: 0.45;
  }
  .small {
    --control: 26px;
    padding: 0 8px;
  }
  .square {
    width: var(--control);
    padding: 0;
  }
  .plain,
  .danger {
    border-color: var(--line-strong);
    background: var(--raised);
    box-shadow: var(--shadow-small);
  }
  .quiet {
    color: var(--ink-soft);
  }
  :is(.plain, .quiet):hover:enabled {
    background-image: linear-gradient(var(--hover) 0 0);
  }
  .primary {
    background: var(--accent);
    color: var(--on-accent);
  }
  .primary:hover:enabled {
    background: var(--accent-hover);
  }
  .danger {
    color: var(--danger);
  }
  .danger:hover:enabled {
    background: var(--danger-soft);
  }
  [aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
