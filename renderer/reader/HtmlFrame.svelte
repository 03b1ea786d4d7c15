<script lang="ts">
  import { toInertPage } from './sanitise.ts';

  const { html }: { html: string } = $props();
</script>

<p class="muted small">
  Remote images are not loaded and links do not open. Point at a link to see its address.
</p>
{#key html}<iframe title="Formatted message" sandbox="" srcdoc={toInertPage(html)}></iframe>{/key}

<style>
  /* Mail is written for a white page, whatever the theme. */
  iframe {
    flex: 1 0 360px;
    width: 100%;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: white;
    color-scheme: light;
  }
</style>
