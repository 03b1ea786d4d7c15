<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { CITATION_DIRECTIONS, type CitationDirection } from '../../app/protocol/landscape.ts';
  import { countIn } from '../../app/wording/families.ts';
  import { DIRECTION_TITLES } from '../../app/wording/landscape.ts';
  import { captioned } from '../search/captions.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Section from '../ui/Section.svelte';
  import CitationBranch from './CitationBranch.svelte';

  /** So that both directions are in sight. */
  const FIRST_SHOWN = 6;

  const { document, key }: { document: number; key: string } = $props();
  const filter: Filter = $derived(project.inUnit({}));
  const tree = query(['corpus'], () => call('citations.tree', { document, filter }));
  const whole = $state({ cites: false, citedBy: false });

  async function list(direction: CitationDirection): Promise<void> {
    const documents = await attempt(call('citations.reach', { document, filter, direction }));
    const caption = `those that ${direction === 'cites' ? 'led to' : 'followed'} ${key}`;
    if (documents) view.openInWholeProject(captioned(documents, caption), { order: 'oldest' });
  }
</script>

<Answer to={tree}>
  {#snippet children(found)}
    <div class="stack">
      {#each CITATION_DIRECTIONS as direction (direction)}
        {const half = $derived(found[direction])}
        {const shown = $derived(whole[direction] ? half.nodes : half.nodes.slice(0, FIRST_SHOWN))}
        <Section
          title={DIRECTION_TITLES[direction]}
          hint="{countIn(found.unit, half.nodes.length)} in this project"
        >
          {#snippet actions()}
            {#if half.generations > 0}
              <button class="link small" onclick={() => list(direction)}>
                List {countIn(found.unit, half.generations)} of all generations
              </button>
            {/if}
          {/snippet}
          <ul>
            {#each shown as node (node.document)}<CitationBranch {node} {direction} {filter} />{/each}
          </ul>
          {#if shown.length < half.nodes.length}
            <p class="small">
              <button class="link" onclick={() => (whole[direction] = true)}>
                Show all {half.nodes.length}
              </button>
            </p>
          {/if}
        </Section>
      {/each}
    </div>
  {/snippet}
</Answer>
