<script lang="ts">
  import { Search } from 'lucide';
  import { tick } from 'svelte';
  import { unfinishedAt } from '../../app/query/complete.ts';
  import { QueryError } from '../../app/query/error.ts';
  import { parseQuery } from '../../app/query/parse.ts';
  import { openSearch, rememberSearch } from '../searches/open.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Icon from '../ui/Icon.svelte';
  import { type Completion, completionsOf, completionsOfBlank } from './completions.ts';
  import QueryReading from './QueryReading.svelte';

  const id = $props.id();
  let field: HTMLInputElement;
  let text = $derived(view.filter.query ?? '');
  let caret = $state(0);
  let open = $state(false);
  let refused = $state(false);

  const reading = $derived.by(() => {
    try {
      return parseQuery(text);
    } catch (error) {
      return error as Error;
    }
  });
  const unfinished = $derived(open && !refused ? unfinishedAt(text, caret) : undefined);
  const found = query(['people', 'searches'], () => {
    if (!unfinished) return null;
    return text === '' ? completionsOfBlank(unfinished) : completionsOf(unfinished);
  });
  const completions = $derived(found.value ?? []);
  /** None at first, so that Enter searches for what was typed. */
  let chosen = $derived<Completion | undefined>(completions.at(Infinity));

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    open = refused = reading instanceof Error;
    if (reading instanceof QueryError) field.setSelectionRange(reading.place.start, reading.place.end);
    if (refused) return;
    if (view.screen === 'review') {
      view.narrow({ query: text.trim() });
      // The keys go back to labelling.
      field.blur();
    } else view.openDocuments({ ...view.filter, query: text.trim() });
    rememberSearch(view.filter);
  }

  function edit(): void {
    [open, refused, caret] = [true, false, field.selectionEnd ?? 0];
    if (text === '' && view.filter.query !== undefined) view.narrow({ query: undefined });
  }

  async function complete(completion: Completion): Promise<void> {
    if (completion.search) {
      open = false;
      await openSearch(completion.search.list, completion.search.id);
      return;
    }
    if (!unfinished) return;
    const before = text.slice(0, unfinished.start) + completion.text;
    [text, caret] = [before + text.slice(unfinished.end), before.length];
    await tick();
    field.setSelectionRange(caret, caret);
  }

  function press(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const at = chosen ? completions.indexOf(chosen) : -1;
    if (step && !open) open = true;
    else if (step) chosen = at < 0 && step < 0 ? completions.at(-1) : completions[at + step];
    else if (chosen && (event.key === 'Enter' || event.key === 'Tab')) void complete(chosen);
    else if (event.key === 'Tab' && !event.shiftKey && unfinished?.field && completions.length > 0)
      void complete(completions[0]);
    else if (open && event.key === 'Escape') open = false;
    else return;
    event.preventDefault();
  }
</script>

<search class="grow">
  <form onsubmit={submit}>
    <span class="icon"><Icon icon={Search} size={15} /></span>
    <input
      type="search"
      aria-label="Search"
      aria-autocomplete="list"
      aria-controls={completions.length > 0 ? id : undefined}
      aria-activedescendant={chosen && `${id}-${completions.indexOf(chosen)}`}
      aria-invalid={refused}
      placeholder="Search {project.words.documents}"
      spellcheck="false"
      bind:this={field}
      bind:value={text}
      oninput={edit}
      onkeydown={press}
      onclick={() => (open = true)}
      onselectionchange={() => (caret = field.selectionEnd ?? 0)}
      onblur={() => (open = refused = false)}
    />
    {#if open}
      <!-- The field keeps the focus, and with it the keyboard. -->
      <div class="panel small" role="presentation" onmousedown={(event) => event.preventDefault()}>
        <QueryReading {reading} {refused} />
        {#if completions.length > 0}
          <div {id} role="listbox" aria-label="Completions">
            {#each completions as completion, index (index)}
              <button
                id="{id}-{index}"
                type="button"
                role="option"
                class="row"
                tabindex="-1"
                aria-selected={completion === chosen}
                onclick={() => complete(completion)}
              >
                <strong class="truncate">{completion.label}</strong>
                <span class="muted grow truncate">{completion.detail}</span>
              </button>
            {/each}
          </div>
        {/if}
      </div>
    {/if}
  </form>
</search>

<style>
  form {
    position: relative;
  }
  .icon {
    position: absolute;
    top: 8px;
    left: 9px;
    display: flex;
    color: var(--muted);
  }
  input[type='search'] {
    width: 100%;
    padding-left: 30px;
  }
  input::-webkit-search-cancel-button {
    display: none;
  }
  .panel {
    position: absolute;
    z-index: 10;
    top: calc(100% + 4px);
    width: max(100%, 440px);
    padding: 4px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  [role='listbox'] {
    margin-top: 4px;
    padding-top: 4px;
    border-top: 1px solid var(--line);
  }
  button {
    width: 100%;
    padding: 5px 9px;
    border-radius: var(--radius);
  }
  button:hover,
  button[aria-selected='true'] {
    background: var(--accent-soft);
  }
  strong {
    min-width: 84px;
    font-weight: 550;
  }
</style>
