<script lang="ts">
  import { formatDay } from '../../app/wording/format.ts';
  import { view } from '../state/view.svelte.ts';
  import Callout from '../ui/Callout.svelte';
  import DateField from '../ui/DateField.svelte';
  import { project } from '../state/project.svelte.ts';

  /** The filter's dates, as cells of a grid. */
  const DAY_MS = 86_400_000;

  const { since, until } = $derived(view.filter);
  /** As typed. A range that is being moved is backwards for a while, and applies once both its ends have moved. */
  let days = $derived({
    first: formatDay(since ?? null),
    last: formatDay(until === undefined ? null : until - 1),
  });
  const isBackwards = $derived(days.last !== '' && days.last < days.first);

  function change(end: Partial<typeof days>): void {
    days = { ...days, ...end };
    if (isBackwards) return;
    view.narrow({
      since: days.first === '' ? undefined : Date.parse(days.first),
      until: days.last === '' ? undefined : Date.parse(days.last) + DAY_MS,
    });
  }
</script>

<DateField label="First day" value={days.first} onchange={(first) => change({ first })} />
<DateField label="Last day" value={days.last} onchange={(last) => change({ last })} />
{#if project.kind === 'mail'}<div class="muted small">Days are counted in {project.timeZone}.</div>{/if}
{#if isBackwards}
  <div><Callout tone="error">The last day is before the first, so these dates are not applied.</Callout></div>
{/if}

<style>
  div {
    grid-column: 1 / -1;
  }
</style>
