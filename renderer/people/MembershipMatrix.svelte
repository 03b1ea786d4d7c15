<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { PersonRow } from '../../app/protocol/people.ts';
  import type { Role } from '../../app/protocol/records.ts';
  import { nameOf } from '../reader/describe.ts';
  import { allOf } from '../search/conditions.ts';
  import { withPerson } from '../search/facets.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { arrowKeys } from '../ui/keyboard.ts';

  const SMALLEST_DOT = 4;
  const LARGEST_DOT = 22;
  const NAMES_WIDTH = 220;
  /** From this width, a column's heading need not stand on its side. */
  const ROOMY_COLUMN = 70;

  const { people, filter, role }: { people: PersonRow[]; filter: Filter; role?: Role } = $props();
  let width = $state(0);
  const clusters = $derived(project.run?.clusters ?? []);
  const most = $derived(Math.max(1, ...people.map(({ memberships }) => memberships.at(0)?.count ?? 0)));
  const diameter = (count: number): number => Math.max(SMALLEST_DOT, LARGEST_DOT * Math.sqrt(count / most));
</script>

<div bind:clientWidth={width} class={{ roomy: (width - NAMES_WIDTH) / clusters.length > ROOMY_COLUMN }}>
  <table {@attach arrowKeys}>
    <thead>
      <tr>
        <th class="name">Name</th>
        <th class="number">Clusters</th>
        {#each clusters as { id, name } (id)}
          <th class="cluster" title={name}><span class="truncate">{id}. {name}</span></th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each people as person (person.id)}
        <tr>
          <th scope="row" class="name">
            <button class="link truncate" onclick={() => view.openPerson(person.id)}>{nameOf(person)}</button>
          </th>
          <td class="number">{person.memberships.length}</td>
          {#each clusters as { id, name } (id)}
            {const count = $derived(person.memberships.find(({ value }) => value === id)?.count)}
            <td class="cell">
              {#if count !== undefined}
                <button
                  tabindex="-1"
                  title="{nameOf(person)} in {name}: {project.countInUnit(count)}"
                  onclick={() =>
                    view.openDocuments(allOf(withPerson(filter, person.id, role), { clusters: [id] }))}
                >
                  <span style:width="{diameter(count)}px" style:background={project.clusterColour(id)}></span>
                </button>
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    overflow-x: auto;
  }
  thead th {
    vertical-align: bottom;
  }
  .name {
    position: sticky;
    left: 0;
    width: 1%;
    padding-block: 4px;
    background: var(--surface);
  }
  .name button {
    display: block;
    max-width: 190px;
  }
  .number {
    width: 1%;
    padding-block: 4px;
  }
  .cluster {
    padding: 0 0 6px;
    font-size: var(--text-tiny);
  }
  .cluster span {
    display: block;
    max-height: 164px;
    margin: 0 auto;
    writing-mode: sideways-lr;
  }
  .roomy .cluster span {
    width: 68px;
    max-height: 48px;
    text-align: center;
    white-space: normal;
    writing-mode: initial;
  }
  .cell {
    padding: 0;
  }
  .cell button {
    display: grid;
    place-items: center;
    width: 100%;
    min-width: 24px;
    height: 28px;
  }
  .cell button:hover {
    background: var(--hover);
  }
  .cell span {
    aspect-ratio: 1;
    border-radius: 50%;
  }
</style>
