<script lang="ts" generics="Choice">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { view } from '../state/view.svelte.ts';
  import Field from '../ui/Field.svelte';
  import { choiceOf, toClauses, withChoice } from './conditions.ts';

  /** Chooses values of one kind, any of which lets a document through. */
  interface Props {
    label: string;
    kind: keyof Filter;
    choices: Choice[];
    describe?: (choice: Choice) => string;
    /** The filter holds a list of these. */
    inList?: boolean;
  }

  const { label, kind, choices, describe = String, inList = false }: Props = $props();
  const chosen = $derived(
    (choiceOf(toClauses(view.filter), kind) ?? []).flatMap(({ leaf }) => leaf[kind] as Choice | Choice[]),
  );
  /** The filter may hold a choice that has since gone, such as a label that no document has any more. */
  const listed = $derived([...new Set([...choices, ...chosen])]);

  function choose(at: number, index: number): void {
    const values = chosen.toSpliced(at, 1, ...(index < 0 ? [] : [listed[index]]));
    const leaves = values.map((value) => ({ [kind]: inList ? [value] : value }));
    view.go({ filter: withChoice(view.filter, kind, leaves) });
  }
</script>

{#snippet select(at: number, none: string, name?: string)}
  <select aria-label={name} bind:value={() => listed.indexOf(chosen[at]), (index) => choose(at, index)}>
    <option value={-1}>{none}</option>
    {#each listed as choice, index (index)}
      <option value={index} disabled={choice !== chosen[at] && chosen.includes(choice)}>
        {at > 0 ? 'or ' : ''}{describe(choice)}
      </option>
    {/each}
  </select>
{/snippet}

{#if listed.length > 0}
  <div>
    <Field {label}>{@render select(0, chosen.length > 1 ? 'Drop this one' : 'Any')}</Field>
    {#each { length: Math.min(chosen.length, listed.length - 1) }, before (before)}
      {@render select(
        before + 1,
        before + 1 < chosen.length ? 'Drop this one' : 'or another…',
        `${label} ${before + 2}`,
      )}
    {/each}
  </div>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 4px;
  }
</style>
