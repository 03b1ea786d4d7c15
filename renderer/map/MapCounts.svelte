<script lang="ts">
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { formatNumber, plural } from '../ui/format.ts';
  import type { Dots } from './dots.ts';
  import type { Neighbourhood } from './focus.svelte.ts';
  import type { PersonMark } from './labels.ts';
  import { NEW_MEANS } from '../../app/wording/placing.ts';

  /** Says how much of what is in view is drawn, and what the marks mean. */
  interface Props {
    hasWebGl: boolean;
    dots: Dots;
    marks: PersonMark[];
    peopleInView: number;
    neighbourhood: Neighbourhood;
  }

  const { hasWebGl, dots, marks, peopleInView, neighbourhood }: Props = $props();
  const { words } = $derived(project);

  const mapCounts = $derived.by(() => {
    const drawn = dots.strong.length + dots.faint.length;
    const documents =
      drawn < dots.inView
        ? `${formatNumber(drawn)} of ${project.countInUnit(dots.inView)}`
        : project.countInUnit(drawn);
    const people = `${formatNumber(marks.length)} of ${plural(Math.max(marks.length, peopleInView), words.person, words.people)}`;
    const unmapped = project.run?.new.unplaced ?? 0;
    const newer = project.run?.newer ?? 0;
    return [
      `Showing ${documents}${peopleInView > 0 ? ` and ${people}` : ''}`,
      neighbourhood.hidden && `${plural(neighbourhood.hidden, 'link')} not drawn`,
      unmapped > 0 && `${formatNumber(unmapped)} new in no cluster`,
      newer && `${formatNumber(newer)} imported or restored since clustering`,
      project.analysis?.setAside && `${formatNumber(project.analysis.setAside)} set aside`,
    ]
      .filter(Boolean)
      .join(' · ');
  });
  const hasCitations = $derived(neighbourhood.links.some(({ kind }) => kind === 'cites' || kind === 'cited'));
</script>

<footer class="row small muted">
  {#if hasWebGl}
    <p class="grow truncate" title={mapCounts}>{mapCounts}</p>
  {:else}
    <p class="grow truncate" role="status">
      This computer has no working WebGL, so single {words.documents} cannot be drawn.
    </p>
    <button class="link" onclick={() => view.show('documents')}>List the {words.documents}</button>
    <button class="link" onclick={() => view.show('clusters')}>List the clusters</button>
  {/if}
  {#if hasWebGl && dots.marked.length > 0}
    <span class="row" title={NEW_MEANS}><i class="new"></i>New</span>
  {/if}
  {#if hasWebGl && hasCitations}
    <span class="row"><i class="line cites"></i>Cites</span>
    <span class="row"><i class="line cited"></i>Cited by</span>
  {:else if hasWebGl && marks.some(({ person }) => person.bridged > 0)}
    <span class="row"><i class="diamond"></i>Bridges clusters</span>
  {/if}
</footer>

<style>
  footer {
    flex: none;
    gap: 14px;
    height: 30px;
    padding: 0 14px;
    border-top: 1px solid var(--line);
    white-space: nowrap;
  }
  span {
    flex: none;
  }
  .diamond {
    width: 8px;
    height: 8px;
    background: var(--ink);
    rotate: 45deg;
  }
  .new {
    width: 9px;
    height: 9px;
    border: 2px solid var(--accent);
    background: var(--ink);
    border-radius: 50%;
  }
  .line {
    width: 14px;
    height: 2px;
  }
  .cites {
    background: var(--accent);
  }
  .cited {
    background: var(--warning);
  }
</style>
