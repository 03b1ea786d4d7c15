<script lang="ts">
  import { Play, Target } from 'lucide';
  import { MOST_QUEUE_TAGS } from '../../app/protocol/tag-queue.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';
  import Field from '../ui/Field.svelte';
  import { formatNumber } from '../ui/format.ts';
  import { reviewChoices } from './choices.svelte.ts';
  import QueueColumn from './QueueColumn.svelte';

  const choices = reviewChoices();
  const isKnown = (name: string): boolean => project.tags.some(({ tag }) => tag === name);
  let ticked = $state(choices.tags.filter(isKnown));
  let typed = $state(choices.tags.find((name) => !isKnown(name)) ?? '');
  const tags = $derived([...ticked, typed.trim()].filter(Boolean));
  let typedQuery = $state<string>();
  /** The last search was for the last tags, and would mislead the queue of another. */
  const query = $derived(
    typedQuery ?? (tags.every((tag) => choices.tags.includes(tag)) ? choices.query : ''),
  );

  function start(event: SubmitEvent): void {
    event.preventDefault();
    view.replace({ document: null });
    choices.startTags(tags, query.trim());
  }
</script>

<QueueColumn>
  <form class="stack" onsubmit={start}>
    {#if project.tags.length > 0}
      <div class="stack tags" role="group" aria-label="Tags to look for">
        {#each project.tags as { tag, count } (tag)}
          <label class="row">
            <input type="checkbox" value={tag} bind:group={ticked} />
            <span class="grow truncate">{tag}</span>
            <span class="muted small number">{formatNumber(count)}</span>
          </label>
        {/each}
      </div>
    {/if}
    <Field label="New tag"><input type="text" placeholder="Such as Relevant" bind:value={typed} /></Field>
    <Field
      label="Start from a search"
      help="Not needed if a {project.words.document} has the tag already: one example is enough."
    >
      <input type="text" bind:value={() => query, (text) => (typedQuery = text)} />
    </Field>
    <div class="row">
      <Button
        type="submit"
        kind="primary"
        icon={Play}
        disabled={tags.length === 0 || tags.length > MOST_QUEUE_TAGS}
      >
        Start
      </Button>
      {#if tags.length > MOST_QUEUE_TAGS}<span class="muted">
          Choose {MOST_QUEUE_TAGS} tags at most.
        </span>{/if}
    </div>
  </form>
</QueueColumn>
<Empty
  icon={Target}
  title="Find what needs a tag, and read less"
  text="Choose one tag or several, and answer yes or no. Each answer puts the likeliest {project.words
    .documents} first, and a random sample tells you when you have found enough."
/>

<style>
  .tags {
    gap: 6px;
  }
</style>
