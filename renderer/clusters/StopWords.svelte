<script lang="ts">
  import { X } from 'lucide';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Section from '../ui/Section.svelte';

  let typed = $state('');

  async function add(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const words = typed.split(/[\s,;]+/).filter(Boolean);
    typed = '';
    for (const word of words) await edit('edit.stopWord', { word, stopped: true });
  }
</script>

<Section title="Words that you removed" hint="A change here takes effect in the next run">
  <form class="row wrap" onsubmit={add}>
    <input
      aria-label="Word to remove"
      placeholder="Type a word and press Enter"
      size="28"
      bind:value={typed}
    />
    {#each project.overview?.stopWords ?? [] as word (word)}
      <Button
        small
        icon={X}
        aria-label="Bring back “{word}”"
        onclick={() => edit('edit.stopWord', { word, stopped: false })}
      >
        {word}
      </Button>
    {/each}
  </form>
</Section>
