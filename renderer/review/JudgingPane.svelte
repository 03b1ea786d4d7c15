<script lang="ts">
  import { onMount, type Snippet } from 'svelte';
  import type Reader from '../reader/Reader.svelte';
  import { isPlainKey, shortcutKey } from '../ui/keyboard.ts';

  type Keys = Partial<Record<string, (event: KeyboardEvent) => void>>;

  /** The frame of a document that is judged by key, in which Space reads on. */
  interface Props {
    isReady: boolean;
    reader: Reader | undefined;
    keys: Keys;
    children: Snippet;
    footer: Snippet;
  }

  const { isReady, reader, keys, children, footer }: Props = $props();
  const actions: Keys = $derived({ ...keys, ' ': ({ shiftKey }) => reader?.turnPage(shiftKey ? -1 : 1) });

  function press(event: KeyboardEvent): void {
    const action = actions[shortcutKey(event)];
    const pressesButton = event.key === ' ' && event.target instanceof HTMLButtonElement;
    if (!action || pressesButton || !isPlainKey(event)) return;
    event.preventDefault();
    // Here Space reads on even in the list, where it would otherwise select.
    event.stopPropagation();
    action(event);
  }

  /** A button that kept the focus after a click would be pressed again by the Space that is meant to read on. */
  function release(): void {
    document.querySelector<HTMLElement>('button:focus:not(:focus-visible, [popovertarget])')?.blur();
  }

  onMount(release);
</script>

<svelte:window onkeydowncapture={press} onclick={release} />

<section class="review-pane" aria-label="Document under review" aria-busy={!isReady}>
  {@render children()}
  <footer class="row small muted">{@render footer()}</footer>
</section>

<style>
  .review-pane {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }

  footer {
    flex: none;
    gap: 20px;
    height: 34px;
    padding: 0 20px;
    border-top: 1px solid var(--line);
    white-space: nowrap;
  }
</style>
