<script lang="ts">
  import FileChooser from './FileChooser.svelte';
</script>

<div class="stack">
  <h1>This project is empty</h1>
  <FileChooser />
</div>

<style>
  div {
    width: 560px;
    margin: auto;
  }
</style>
