<script lang="ts">
  import { Ban, Check, Combine, Ungroup } from 'lucide';
  import { view } from '../state/view.svelte.ts';
  import type { MenuItem } from '../ui/types.ts';
  import Chip from './Chip.svelte';
  import { followNames, spellClause, toChip } from './chips.ts';
  import {
    type Clause,
    type Condition,
    fromClauses,
    joinByOr,
    negate,
    replaceCondition,
    separate,
    toClauses,
  } from './conditions.ts';

  const names = followNames(() => view.filter);
  /** By kind, so that a chip keeps its place when it is turned round. */
  const clauses = $derived(
    toClauses(view.filter).toSorted(
      ([one], [other]) => toChip(one, names()).rank - toChip(other, names()).rank,
    ),
  );

  function apply(changed: Clause[]): void {
    view.go({ filter: fromClauses(changed) });
  }

  function changesOf(condition: Condition, clause: Clause): MenuItem[] {
    const { negated, leaf } = condition;
    // It widens the whole filter, so it can be neither turned round nor joined.
    if (leaf.withSetAside || leaf.skipContained) return [];
    return [
      {
        label: negated ? 'Take “not” away' : 'Turn into “not”',
        icon: negated ? Check : Ban,
        run: () => apply(replaceCondition(clauses, condition, { ...condition, negated: !negated })),
      },
      ...(clause.length > 1
        ? [
            {
              label: 'Require this: “and”, not “or”',
              icon: Ungroup,
              run: () => apply(separate(clauses, condition)),
            },
            { label: 'Leave all of these out instead', icon: Ban, run: () => apply(negate(clauses, clause)) },
          ]
        : []),
      ...clauses
        .filter((other) => other !== clause && !other[0].leaf.withSetAside && !other[0].leaf.skipContained)
        .map((other) => ({
          label: `Join by “or” to: ${spellClause(other, names())}`,
          icon: Combine,
          run: () => apply(joinByOr(clauses, clause, other)),
        })),
    ];
  }
</script>

{#each clauses as clause, at (at)}
  {#if at > 0}<span class="muted">and</span>{/if}
  <span class={['row wrap', { either: clause.length > 1 }]}>
    {#each clause as condition, index (index)}
      {#if index > 0}<strong>or</strong>{/if}
      <Chip
        chip={toChip(condition, names())}
        items={changesOf(condition, clause)}
        onremove={() => apply(replaceCondition(clauses, condition))}
      />
    {/each}
  </span>
{/each}

<style>
  .either {
    gap: 6px;
    margin-block: -3px;
    padding: 2px;
    border: 1px solid var(--accent);
    border-radius: var(--radius-large);
    background: var(--accent-soft);
  }
</style>
