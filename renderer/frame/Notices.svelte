<script lang="ts">
  import { CircleAlert, X } from 'lucide';
  import { type Notice, notices } from '../state/notices.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Icon from '../ui/Icon.svelte';

  function act(notice: Notice): void {
    notices.dismiss(notice);
    notice.action?.run();
  }
</script>

<div class="notices" role="status" aria-label="Notices">
  {#each notices.list as notice (notice)}
    <div class={['notice row', notice.tone]} role={notice.tone === 'error' ? 'alert' : undefined}>
      {#if notice.tone !== 'plain'}<span><Icon icon={CircleAlert} /></span>{/if}
      <p class="grow">{notice.message}</p>
      {#if notice.action}<Button small onclick={() => act(notice)}>{notice.action.label}</Button>{/if}
      <Button small kind="quiet" icon={X} label="Dismiss" onclick={() => notices.dismiss(notice)} />
    </div>
  {/each}
</div>

<style>
  .notices {
    position: fixed;
    z-index: 20;
    bottom: 60px;
    left: 50%;
    display: grid;
    justify-items: center;
    gap: 8px;
    translate: -50%;
    pointer-events: none;
  }
  .notice {
    max-width: 600px;
    padding: 7px 7px 7px 14px;
    border: 1px solid var(--tone, var(--line-strong));
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
    pointer-events: auto;
  }
  /* A small window has no spare corner, so the workbench keeps a strip free. */
  @media (width < 1200px) {
    .notices {
      inset: auto 0 0 76px;
      grid-auto-flow: column;
      place-items: end stretch;
      gap: 0;
      translate: none;
    }
    .notice {
      max-width: none;
      min-height: var(--notice-strip);
      padding-block: 2px;
      border-radius: 0;
      box-shadow: none;
    }
  }
  .warning {
    --tone: var(--warning);
  }
  .error {
    --tone: var(--danger);
  }
  span {
    display: flex;
    color: var(--tone);
  }
</style>
