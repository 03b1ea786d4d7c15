<script lang="ts">
  import type { SavedSearch } from '../../app/protocol/searches.ts';
  import { followNames, spellClause } from '../search/chips.ts';
  import { toClauses } from '../search/conditions.ts';
  import { edit } from '../state/edits.ts';
  import { view } from '../state/view.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';

  const { saved, onclose }: { saved: SavedSearch[]; onclose: () => void } = $props();
  const names = followNames(() => view.filter);
  let name = $state('');
  const taken = $derived(saved.find((search) => search.name.toLowerCase() === name.trim().toLowerCase()));

  const run = (): Promise<boolean> =>
    edit('edit.saveSearch', { name, filter: view.filter, replace: taken !== undefined });
</script>

<Dialog
  title="Save this search"
  action={{ label: taken ? 'Replace' : 'Save', run, disabled: name.trim() === '' }}
  {onclose}
>
  <Field label="Name" help={taken && `This name is now that of: ${taken.description}`}>
    <input bind:value={name} maxlength="200" />
  </Field>
  <p class="muted">
    {toClauses(view.filter)
      .map((clause) => spellClause(clause, names()))
      .join(' · ')}
  </p>
</Dialog>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
