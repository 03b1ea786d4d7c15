<script lang="ts">
  import { Check, X } from 'lucide';
  import type { Decision, Match } from '../../app/protocol/claims.ts';
  import { formatPercent } from '../../app/wording/format.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { capitalise } from '../ui/format.ts';
  import Highlighted from '../ui/Highlighted.svelte';
  import { sought } from './sought.svelte.ts';

  const { cell, ondecide }: { cell: Match; ondecide: (decision: Decision) => void } = $props();
  const { passage, marks, place, score, decision } = $derived(cell);

  function read(): void {
    sought.match = cell;
    view.read(cell.document);
  }
</script>

<div class="row small">
  <button class="link" title="Read it in the document" onclick={read}>{capitalise(place)}</button>
  <span class="muted grow" title="How much of the element’s wording the passage has">
    · {formatPercent(score)}
  </span>
  <Button
    small
    kind="quiet"
    icon={Check}
    label="Accept"
    aria-pressed={decision === 'accepted'}
    onclick={() => ondecide('accepted')}
  />
  <Button
    small
    kind="quiet"
    icon={X}
    label="Reject"
    aria-pressed={decision === 'rejected'}
    onclick={() => ondecide('rejected')}
  />
</div>
<p dir="auto">
  {#if decision === 'rejected'}<del class="muted">{passage}</del>{:else}<Highlighted
      text={passage}
      matches={marks}
    />{/if}
</p>

<style>
  div {
    gap: 4px;
    margin-top: -4px;
  }
  p {
    font: 14px/1.45 var(--serif);
  }
</style>
