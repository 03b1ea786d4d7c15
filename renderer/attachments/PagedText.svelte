<script lang="ts">
  import { ChevronDown, ChevronUp } from 'lucide';
  import { tick, untrack } from 'svelte';
  import type { AttachmentText } from '../../app/protocol/attachment-views.ts';
  import { markable, marks } from '../findings/marks.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { formatNumber, plural } from '../ui/format.ts';
  import Highlighted from '../ui/Highlighted.svelte';
  import PageTurner from './PageTurner.svelte';
  import { spansIn, toParts } from './parts.ts';

  /** One part at a time, since laying out hundreds of pages would freeze the window. */
  let {
    document,
    attachment,
    text,
    matches,
    page = $bindable(),
  }: AttachmentText & Record<'document' | 'attachment' | 'page', number> = $props();
  const parts = $derived(toParts(text));
  const arePages = $derived(text.includes('\f') && parts.every((part, at) => part.page === at));
  let passage: HTMLElement;
  let bar = $state<HTMLElement>();

  /** It opens on the page that was in view, or else on that of the first match. */
  let place = $derived.by(() => {
    const part = parts.findIndex(({ page: its }) => its === untrack(() => page));
    return part > 0 || matches.length === 0
      ? placeOfPart(Math.max(0, part))
      : { ...placeOfMatch(0), isOn: false };
  });
  const part = $derived(parts[place.part]);

  interface Place {
    part: number;
    /** The match in view or, where `isOn` is false, the next one. */
    match: number;
    isOn: boolean;
  }

  function placeOfMatch(match: number): Place {
    return { part: parts.findIndex(({ end }) => end > matches[match].start), match, isOn: true };
  }

  function placeOfPart(index: number): Place {
    const next = matches.findIndex(({ start }) => start >= parts[index].start);
    return { part: index, match: Math.max(0, next), isOn: false };
  }

  function turnTo(index: number): void {
    place = placeOfPart(index);
    if (passage.getBoundingClientRect().top < (bar?.getBoundingClientRect().bottom ?? 0))
      passage.scrollIntoView();
  }

  async function step(by: 1 | -1): Promise<void> {
    const next = place.match + (place.isOn || by < 0 ? by : 0);
    place = placeOfMatch((next + matches.length) % matches.length);
    await tick();
    currentMark()?.scrollIntoView({ block: 'center' });
  }

  function currentMark(): HTMLElement | undefined {
    const first = matches.findIndex(({ end }) => end > part.start);
    return place.isOn ? passage.querySelectorAll('mark')[place.match - first] : undefined;
  }

  $effect(() => {
    const start = marks.soughtIn(document, attachment);
    if (start !== undefined)
      place = placeOfPart(
        Math.max(
          0,
          parts.findIndex(({ end }) => end > start),
        ),
      );
  });

  $effect(() => {
    page = part.page;
    const mark = currentMark();
    mark?.setAttribute('aria-current', 'true');
    return () => mark?.removeAttribute('aria-current');
  });
</script>

{#if parts.length > 1 || matches.length > 0}
  <div class="bar row wrap" bind:this={bar}>
    <PageTurner
      noun={arePages ? 'Page' : 'Part'}
      count={parts.length}
      bind:index={() => place.part, turnTo}
    />
    {#if matches.length > 0}
      <span class="steps row">
        <span class="small number" aria-live="polite">
          {place.isOn
            ? `Match ${formatNumber(place.match + 1)} of ${formatNumber(matches.length)}`
            : plural(matches.length, 'match', 'matches')}
        </span>
        <Button small repeats kind="quiet" icon={ChevronUp} label="Previous match" onclick={() => step(-1)} />
        <Button small repeats kind="quiet" icon={ChevronDown} label="Next match" onclick={() => step(1)} />
      </span>
    {/if}
  </div>
{/if}
<p dir="auto" bind:this={passage} {@attach markable({ document, part: attachment, offset: part.start })}>
  <Highlighted text={text.slice(part.start, part.end).replace('\f', ' ')} matches={spansIn(matches, part)} />
</p>

<style>
  .bar {
    position: sticky;
    top: 0;
    margin-block: -6px;
    padding-block: 4px;
    background: var(--surface);
  }
  .steps {
    gap: 2px;
    margin-left: auto;
  }
  p {
    font: 15px/1.58 var(--serif);
    overflow-wrap: anywhere;
    scroll-margin-top: 48px;
    tab-size: 4;
    white-space: pre-wrap;
  }
  p :global([aria-current]) {
    outline: 2px solid var(--accent);
  }
</style>
