<script lang="ts">
  import { Search } from 'lucide';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Icon from '../ui/Icon.svelte';

  let text = $derived(view.filter.query ?? '');

  let field: HTMLInputElement;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (view.screen === 'review') {
      view.narrow({ query: text.trim() });
      // The keys go back to labelling.
      field.blur();
    } else view.openDocuments({ ...view.filter, query: text.trim() });
  }

  function clearIfEmpty(): void {
    if (text === '' && view.filter.query !== undefined) view.narrow({ query: undefined });
  }
</script>

<search class="grow">
  <form onsubmit={submit}>
    <span><Icon icon={Search} size={15} /></span>
    <input
      type="search"
      aria-label="Search"
      placeholder="Search {project.words.documents}"
      title="Words, “a phrase”, prefix*, AND, OR, NOT and brackets"
      bind:this={field}
      bind:value={text}
      oninput={clearIfEmpty}
    />
  </form>
</search>

<style>
  form {
    position: relative;
  }
  span {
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
</style>
