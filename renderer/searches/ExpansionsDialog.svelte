<script lang="ts">
  import { SvelteMap } from 'svelte/reactivity';
  import { messageOf } from '../../app/protocol/errors.ts';
  import type { Filter } from '../../app/protocol/filter.ts';
  import { expandableWords, isTickedAtFirst, withChosenWords } from '../../app/query/rewrite.ts';
  import { isLiteral } from '../../app/query/wildcards.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Callout from '../ui/Callout.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { formatNumber, plural } from '../ui/format.ts';
  import Tabs from '../ui/Tabs.svelte';

  interface Props {
    text: string;
    /** What the counts are taken within. */
    filter: Filter;
    onrewrite: (text: string) => void;
    onclose: () => void;
  }

  const { text, filter, onrewrite, onclose }: Props = $props();
  const tabs = $derived(expandableWords(text).map(({ term }, at) => ({ value: `${at}`, label: term })));
  let tab = $state('0');
  /** Only for the words whose ticks were changed. */
  const chosen = new SvelteMap<number, string[]>();

  const found = query(DOCUMENT_AREAS, async () => {
    const place = Number(tab);
    const term = tabs[place].label;
    return { place, term, ...(await call('searches.expansions', { query: text, word: place, filter })) };
  });
  const listed = $derived(found.value?.words.map(({ word }) => word) ?? []);
  const atFirst = $derived(listed.filter((word) => isTickedAtFirst(found.value?.term ?? '', word)));
  const ticked = $derived(new Set(chosen.get(found.value?.place ?? -1) ?? atFirst));
  const rewritten = $derived.by(() => {
    try {
      return { text: withChosenWords(text, chosen) };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  });

  function tick(place: number, isTicked: (word: string) => boolean): void {
    const words = listed.filter(isTicked);
    if (words.join() === atFirst.join()) chosen.delete(place);
    else chosen.set(place, words);
  }

  function run(): void {
    if (rewritten.text !== undefined) onrewrite(rewritten.text);
  }
</script>

<Dialog
  title="Spellings and expansions"
  width={720}
  action={{ label: 'Use these words', run, disabled: chosen.size === 0 || rewritten.text === undefined }}
  {onclose}
>
  <Tabs label="Words of the search" {tabs} bind:value={tab}>
    <Answer to={found}>
      {#snippet children({ place, term, words, unlisted })}
        <p class="row small">
          <span class="muted grow">
            {isLiteral(term) ? 'Words within one slip of' : 'Words that fit'} “{term}”, attachments included,
            and the
            {project.words.documents} that each finds
          </span>
          <button type="button" class="link" onclick={() => tick(place, () => true)}>Tick all</button>
          <button type="button" class="link" onclick={() => tick(place, () => false)}>Tick none</button>
        </p>
        <div class="words" aria-busy={found.loading}>
          {#each words as { word, documents } (word)}
            <label class="row">
              <input
                type="checkbox"
                checked={ticked.has(word)}
                onchange={() => tick(place, (other) => ticked.has(other) !== (other === word))}
              />
              <span class="grow truncate" title={word}>{word}</span>
              <span class="muted number">{formatNumber(documents)}</span>
            </label>
          {:else}
            <p class="muted">No word fits.</p>
          {/each}
        </div>
        {#if unlisted > 0}
          <Callout tone="warning">
            Not listed, and left out once you leave one of these: {plural(unlisted, 'rarer word')}. Give the
            wildcard more letters to see them all.
          </Callout>
        {/if}
      {/snippet}
    </Answer>
  </Tabs>
  {#if rewritten.text === undefined}
    <Callout tone="error">{rewritten.problem}</Callout>
  {:else}
    <output aria-label="New search"><code>{rewritten.text}</code></output>
  {/if}
</Dialog>

<style>
  .words {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    align-content: start;
    gap: 6px 28px;
    height: 240px;
    padding: 2px 8px 2px 2px;
    overflow-y: auto;
  }
  output {
    flex: none;
    max-height: 7em;
    padding: 8px 10px;
    overflow-y: auto;
    border-radius: var(--radius);
    background: var(--sunken);
    overflow-wrap: anywhere;
  }
</style>
