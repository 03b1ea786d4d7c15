<script lang="ts">
  import type { ComponentProps, Snippet } from 'svelte';
  import Button from './Button.svelte';

  interface Props extends Omit<ComponentProps<typeof Button>, 'children'> {
    /** The button's text. */
    text?: string;
    /** Exists only while open, and is given the function that closes it. */
    children: Snippet<[() => void]>;
  }

  const { text, children, ...button }: Props = $props();
  const id = $props.id();
  let panel: HTMLElement;
  let open = $state(false);
</script>

{#snippet caption()}<span class="truncate">{text}</span>{/snippet}

<Button {...button} popovertarget={id} children={text === undefined ? undefined : caption} />
<div {id} popover bind:this={panel} onbeforetoggle={({ newState }) => (open = newState === 'open')}>
  {#if open}{@render children(() => panel.hidePopover())}{/if}
</div>

<style>
  div {
    inset: auto;
    max-height: min(620px, 82vh);
    margin: 4px 0;
    padding: 4px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow);
    color: var(--ink);
    font-size: var(--text);
    position-area: bottom span-right;
    position-try-fallbacks:
      flip-inline,
      flip-block,
      flip-block flip-inline;
  }
</style>
