<script lang="ts">
  import Intake from './Intake.svelte';
</script>

<div class="stack">
  <h1>This project is empty</h1>
  <Intake />
</div>

<style>
  div {
    width: 560px;
    margin: auto;
  }
</style>
