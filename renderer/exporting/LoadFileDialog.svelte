<script lang="ts">
  import { toFailure } from '../../app/protocol/errors.ts';
  import type { Filter } from '../../app/protocol/filter.ts';
  import { loadFileOptions, type WithheldMatch, WITHHOLDING_TAGS } from '../../app/protocol/load-files.ts';
  import { skipsContained } from '../../app/requests/filter.ts';
  import { formatCount } from '../../app/wording/format.ts';
  import { describeLoadFile } from '../../app/wording/load-files.ts';
  import { call, runJob } from '../state/bridge.svelte.ts';
  import { attempt, notices } from '../state/notices.svelte.ts';
  import { describeError } from '../state/problems.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import Callout from '../ui/Callout.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import { loadFileChoices } from './load-file-choices.svelte.ts';
  import WithheldMatches from './WithheldMatches.svelte';

  const { filter, onclose }: { filter: Filter; onclose: () => void } = $props();
  const tags = query(['tags'], () => call('tags.list', {}));
  const chosen = query(DOCUMENT_AREAS, () => call('documents.count', { filter }));
  const isAlways = (tag: string): boolean => WITHHOLDING_TAGS.includes(tag.toLowerCase());

  const choices = loadFileChoices();
  let isWriting = $state(false);
  let problem = $state<string>();
  let matches = $state.raw<WithheldMatch[]>();
  const options = $derived(loadFileOptions.safeParse(choices).data);

  /** The dialog stays, so that what stopped the export can be read. */
  async function write(): Promise<void> {
    [isWriting, problem] = [true, undefined];
    try {
      const out = await call('shell.pickOutput', { name: `${choices.prefix} load file`, extensions: [] });
      if (!out) return;
      const scope = { run: project.run?.id, ...filter };
      const { loadFile } = await runJob('export', { ...options, what: 'load-file', out, filter: scope });
      if (loadFile)
        notices.tell(`Saved ${describeLoadFile(loadFile)}`, {
          label: 'Show',
          run: () => attempt(call('shell.reveal', { path: out })),
        });
      onclose();
    } catch (error) {
      matches = toFailure(error).details?.matches as WithheldMatch[] | undefined;
      if (!matches) problem = describeError(error);
    } finally {
      isWriting = false;
    }
  }
</script>

<Dialog
  title="Export a load file"
  width={matches ? 820 : 620}
  action={{ label: isWriting ? 'Writing…' : 'Export…', disabled: !options || isWriting, run: write }}
  staysOpen
  {onclose}
>
  {#if problem}<Callout tone="error">{problem}</Callout>{/if}
  {#if matches}<WithheldMatches {matches} bind:allow={choices.allow} />{/if}
  {#if chosen.value !== undefined}
    <p>
      From {project.count(chosen.value)}{skipsContained(filter)
        ? ', without the contained messages that the filter skips'
        : ''}.
      {#if choices.allow.length > 0}
        You have allowed {formatCount(choices.allow.length, 'match', 'matches')} with what is withheld.
        <button type="button" class="link" onclick={() => (choices.allow = [])}>Allow none</button>
      {/if}
    </p>
  {/if}
  <div class="numbers">
    <Field label="Prefix" help="Letters, digits, hyphens and underscores.">
      <input type="text" bind:value={choices.prefix} />
    </Field>
    <Field label="First number"><input type="number" min="0" bind:value={choices.start} /></Field>
  </div>
  <fieldset>
    <legend>Withhold what is tagged</legend>
    {#each tags.value ?? [] as { tag, count } (tag)}
      <label class="row">
        {#if isAlways(tag)}
          <input type="checkbox" checked disabled />
        {:else}
          <input type="checkbox" value={tag} bind:group={choices.withhold} />
        {/if}
        {tag} <span class="muted small">{formatCount(count, 'document')}</span>
      </label>
    {:else}
      <p class="muted">Nothing is tagged, so nothing is withheld.</p>
    {/each}
  </fieldset>
  <p class="muted small">
    Documents tagged “withheld” or “privileged” always stay out, and go on the privilege log. Other tags go
    out with their documents; your notes never do.
  </p>
</Dialog>

<style>
  .numbers {
    display: grid;
    grid-template-columns: 2fr 1fr;
    gap: 14px;
  }

  fieldset {
    display: grid;
    gap: 6px;
    max-height: 240px;
    overflow-y: auto;
    overflow-wrap: anywhere;
    margin: 0;
    padding: 0;
    border: 0;
  }

  legend {
    margin-bottom: 6px;
    padding: 0;
    font-weight: 500;
  }
</style>
