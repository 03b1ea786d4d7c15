<script lang="ts">
  import type { KeyPatent } from '../../app/protocol/landscape.ts';
  import { formatCount } from '../../app/wording/format.ts';
  import { formatRatio } from '../../app/wording/landscape.ts';
  import { view } from '../state/view.svelte.ts';
  import { arrowKeys } from '../ui/keyboard.ts';
  import type { Open } from './open.ts';

  const { patents, open }: { patents: KeyPatent[]; open: Open } = $props();
</script>

<table>
  <thead>
    <tr>
      <th scope="col">Patent</th>
      <th scope="col" class="number">Year</th>
      <th scope="col" class="number">Citations</th>
      <th scope="col" class="number">Mean at its age</th>
      <th scope="col" class="number">For its age</th>
    </tr>
  </thead>
  <tbody {@attach arrowKeys}>
    {#each patents as { document, id, title, owners, year, citations, expected, ratio }, at (document)}
      <tr>
        <th scope="row">
          <button
            class="link truncate"
            tabindex={at === 0 ? 0 : -1}
            aria-current={document === view.document}
            onclick={() => view.read(document)}
          >
            {title || id}
          </button>
          <p class="muted small truncate">{[id, ...owners].join(' · ')}</p>
        </th>
        <td class="number">{year}</td>
        <td class="number">{formatCount(citations)}</td>
        <td class="number muted">{expected.toFixed(1)}</td>
        <td class="number"><strong>{formatRatio(ratio)}</strong></td>
      </tr>
    {/each}
  </tbody>
</table>
<p class="small">
  <button
    class="link"
    onclick={() => open({ documents: patents.map(({ document }) => document) }, 'key patents')}
  >
    Open these as a list
  </button>
</p>

<style>
  table {
    table-layout: fixed;
  }
  th,
  td {
    padding: 4px 0;
  }
  thead .number {
    width: 96px;
  }
  th button {
    display: block;
    max-width: 100%;
  }
  [aria-current='true'] {
    font-weight: 600;
  }
</style>
