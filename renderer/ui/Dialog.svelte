<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';

  /** Modal for as long as it is mounted. */
  interface Props {
    title: string;
    onclose: () => void;
    /** The main button, which Enter presses. Without one there is only Close. */
    action?: { label: string; run: () => unknown; disabled?: boolean; danger?: boolean };
    /** The action may come to nothing, so it is left to take the dialog away itself. */
    staysOpen?: boolean;
    /** For a dialog whose first control takes something away, which a stray Enter would press. */
    startsOnTitle?: boolean;
    width?: number;
    children: Snippet;
  }

  const {
    title,
    onclose,
    action,
    staysOpen = false,
    startsOnTitle = false,
    width = 480,
    children,
  }: Props = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  $effect(() => dialog.showModal());

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    action?.run();
    if (!staysOpen) dialog.close();
  }
</script>

<dialog bind:this={dialog} aria-labelledby={id} style:width="{width}px" {onclose}>
  <form onsubmit={submit}>
    <h2 {id} {...startsOnTitle && { tabindex: -1 }}>{title}</h2>
    <div class="stack">{@render children()}</div>
    <footer class="row">
      <Button onclick={() => dialog.close()}>{action ? 'Cancel' : 'Close'}</Button>
      {#if action}
        <Button type="submit" kind={action.danger ? 'danger' : 'primary'} disabled={action.disabled}>
          {action.label}
        </Button>
      {/if}
    </footer>
  </form>
</dialog>

<style>
  dialog {
    max-width: 94vw;
    max-height: none;
    margin: auto;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: var(--ink);
  }
  dialog::backdrop {
    background: #0c0e1066;
  }
  form {
    display: flex;
    flex-direction: column;
    max-height: 90vh;
  }
  h2 {
    padding: 20px 24px 8px;
    outline: none;
    font: 600 19px/1.3 var(--serif);
  }
  .stack {
    gap: 16px;
    padding: 4px 24px 22px;
    overflow-y: auto;
  }
  footer {
    justify-content: flex-end;
    padding: 12px 24px;
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }
</style>
