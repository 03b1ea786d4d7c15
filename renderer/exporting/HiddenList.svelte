<script lang="ts">
  import type { Hidden } from '../../app/protocol/exporting.ts';
  import Section from '../ui/Section.svelte';

  interface Props {
    hidden: Hidden[];
    /** In lower case. */
    reveal: string[];
  }

  let { hidden, reveal = $bindable() }: Props = $props();
  const words = $derived(
    [
      ...new Set([
        ...hidden.filter(({ kind }) => kind === 'word').map(({ text }) => text.toLowerCase()),
        ...reveal,
      ]),
    ].sort(),
  );
  const replaced = $derived(
    hidden
      .filter(({ kind }) => kind !== 'word')
      .sort(
        (a, b) => b.kind.localeCompare(a.kind) || a.shownAs.localeCompare(b.shownAs, 'en', { numeric: true }),
      ),
  );

  function toggle(word: string): void {
    reveal = reveal.includes(word) ? reveal.filter((other) => other !== word) : [...reveal, word];
  }
</script>

<Section title="What is hidden" hint="Only you see this.">
  <details>
    <summary>Words that may be names ({words.length})</summary>
    <p class="muted small">Untick a word that names nobody, such as a place or a firm, to print it.</p>
    {#each words as word (word)}
      <label class="row">
        <input type="checkbox" checked={!reveal.includes(word)} onchange={() => toggle(word)} />
        <span class="truncate" title={word}>{word}</span>
      </label>
    {/each}
  </details>
  <details>
    <summary>People, ids and numbers ({replaced.length})</summary>
    {#each replaced as { kind, text, shownAs } (`${kind} ${shownAs} ${text}`)}
      <p class="truncate small" title={text}><span class="muted">{shownAs}</span> {text}</p>
    {/each}
  </details>
</Section>

<style>
  summary {
    cursor: pointer;
  }
  details > :not(summary) {
    margin-top: 4px;
  }
</style>
