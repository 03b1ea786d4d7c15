<script lang="ts">
  const { text }: { text: string } = $props();
</script>

{#each text.split(/\n+/) as paragraph, index (index)}<p>{paragraph}</p>{/each}

<style>
  p {
    font: 15px/1.58 var(--serif);
    overflow-wrap: anywhere;
    /* A description may run to hundreds of pages. */
    content-visibility: auto;
    contain-intrinsic-block-size: auto 120px;
  }
</style>
