<script lang="ts">
  import Dialog from '../ui/Dialog.svelte';

  interface Props {
    elements: string[];
    onsave: (elements: string[]) => void;
    onclose: () => void;
  }

  const { elements, onsave, onclose }: Props = $props();
  let text = $derived(elements.join('\n\n'));

  function save(): void {
    onsave(text.split('\n').flatMap((line) => line.trim() || []));
  }
</script>

<Dialog title="Correct the elements" action={{ label: 'Chart them', run: save }} {onclose}>
  <p class="muted">
    Each line is an element: split, join, reword or delete them. Clear them all to have the claim split anew.
  </p>
  <textarea aria-label="Elements" spellcheck="false" bind:value={text}></textarea>
</Dialog>

<style>
  textarea {
    height: min(50vh, 420px);
    padding: 8px 10px;
  }
</style>
