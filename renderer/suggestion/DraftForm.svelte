<script lang="ts">
  import { FileText, Search, Table } from 'lucide';
  import { COMPARING_METHODS, SUGGESTION_METHODS } from '../../app/protocol/suggestion.ts';
  import type { Charting } from '../claims/charting.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import Button from '../ui/Button.svelte';
  import DateField from '../ui/DateField.svelte';
  import Field from '../ui/Field.svelte';
  import type { DraftSearch } from './draft-search.svelte.ts';

  const LENGTHS = [10, 20, 50, 100];

  const { draftSearch, charting }: { draftSearch: DraftSearch; charting: Charting } = $props();
  const { options } = $derived(draftSearch);
  const comparesSubjects = $derived(COMPARING_METHODS.includes(options.method ?? 'blend'));

  function submit(event: Event): void {
    event.preventDefault();
    charting.shown = false;
    void draftSearch.ask();
  }

  function open(): void {
    charting.shown = false;
    void draftSearch.open();
  }

  function clear(): void {
    draftSearch.clear();
    charting.clear();
  }

  function press(event: KeyboardEvent): void {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit(event);
  }

  /** A choice from a list shows its effect at once. */
  function askAgain(): void {
    if (draftSearch.answer) void draftSearch.ask();
  }
</script>

<form class="stack" onsubmit={submit}>
  <textarea
    aria-label="Draft text"
    placeholder="Paste the text here"
    class={{ roomy: !draftSearch.answer || !project.run }}
    spellcheck="false"
    bind:value={draftSearch.text}
    onkeydown={press}></textarea>
  <div class="fields">
    {#if project.overview?.earliest !== null}
      <DateField
        label="Dated before"
        value={options.before ?? ''}
        onchange={(day) => (options.before = day)}
        bind:invalid={draftSearch.hasBadDate}
      />
    {/if}
    {#if project.kind === 'patent'}
      <Field label="Leave out the family of">
        <input placeholder="Patent number" spellcheck="false" bind:value={options.family} />
      </Field>
    {/if}
  </div>
  <details>
    <summary>Advanced</summary>
    <div class="fields" onchange={askAgain}>
      <Field label="Method">
        <select bind:value={options.method}>
          {#each Object.entries(SUGGESTION_METHODS) as [value, title] (value)}<option {value}>
              {title}
            </option>{/each}
        </select>
      </Field>
      <Field label="How many">
        <select bind:value={options.top}>
          {#each LENGTHS as value (value)}<option {value}>{value}</option>{/each}
        </select>
      </Field>
      {#if comparesSubjects}
        <Field label="Compare subjects by">
          <select bind:value={options.compare}>
            <option value="cosine">Cosine</option>
            <option value="product">Inner product</option>
          </select>
        </Field>
      {/if}
    </div>
  </details>
  <div class="row">
    <Button type="submit" kind="primary" icon={Search} disabled={!draftSearch.canAsk}>
      Find {project.words.documents}
    </Button>
    {#if project.kind !== 'mail'}
      <Button icon={Table} disabled={!draftSearch.canAsk} onclick={() => charting.show()}>
        Chart the claim
      </Button>
    {/if}
    <Button icon={FileText} onclick={open}>Open a file…</Button>
    {#if draftSearch.text}<Button kind="quiet" onclick={clear}>Clear</Button>{/if}
  </div>
</form>

<style>
  form {
    flex: none;
  }
  textarea {
    height: clamp(120px, 100vh - 640px, 420px);
    padding: 8px 10px;
  }
  .row {
    flex-wrap: wrap;
  }
  .roomy {
    height: clamp(120px, 100vh - 440px, 640px);
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(130px, 1fr));
    gap: 10px 8px;
  }
  .fields:not(:has(*)) {
    display: none;
  }
  details .fields {
    margin-top: 8px;
  }
</style>
