<script lang="ts">
  import { Pencil, Trash2 } from 'lucide';
  import type { Finding } from '../../app/protocol/findings.ts';
  import { formatFindingDate, warningOf } from '../../app/wording/findings.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import FindingDialog from './FindingDialog.svelte';
  import { marks } from './marks.svelte.ts';

  /** `brief` is for the reader, where the document and the passage are in sight. */
  const { findings, brief = false }: { findings: Finding[]; brief?: boolean } = $props();
  let changing = $state.raw<Finding>();

  function show(finding: Finding): void {
    marks.sought = finding.place && finding;
    if (!brief) view.read(finding.document);
  }
</script>

<ol aria-label={brief ? 'Its findings' : 'Findings'} class={{ brief }}>
  {#each findings as finding (finding.id)}
    {const { id, date, note, passage, sender, title, attachment, documentDate } = $derived(finding)}
    <li>
      <button class="entry" title="Show the passage" onclick={() => show(finding)}>
        <strong class="number" title={date?.offset ? `${project.timeZone}, ${date.offset}` : undefined}>
          {date?.shown ?? 'No date'}
        </strong>
        <span class="what">
          {#if note}<span class={['note', { truncate: brief }]} dir="auto">{note}</span>{/if}
          {#if !brief || !note}<span class={['passage', { truncate: brief }]} dir="auto">
              “{passage}”
            </span>{/if}
          {#if !brief}
            <span class="muted small">
              {#if finding.setAside}<span class="tag">Set aside</span>{/if}
              {[sender, documentDate?.shown, title, attachment?.name].filter(Boolean).join(' · ')}
            </span>
          {/if}
          {#if warningOf(finding)}<span class="warning small">{warningOf(finding)}</span>{/if}
        </span>
      </button>
      <Button
        small
        kind="quiet"
        icon={Pencil}
        label="Change the finding"
        onclick={() => (changing = finding)}
      />
      <Button
        small
        kind="quiet"
        icon={Trash2}
        label="Delete the finding"
        onclick={() => edit('edit.deleteFinding', { id })}
      />
    </li>
  {/each}
</ol>
{#if changing}
  <FindingDialog
    subject={changing}
    documentDate={formatFindingDate(changing.documentDate)}
    onclose={() => (changing = undefined)}
  />
{/if}

<style>
  li {
    display: flex;
    align-items: flex-start;
    gap: 2px;
    padding-block: 12px;
    border-top: 1px solid var(--line);
  }
  .entry {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 4px 14px;
    min-width: 0;
    padding: 3px 6px;
    border-radius: var(--radius);
    text-align: start;
  }
  .entry:hover {
    background: var(--hover);
  }
  strong {
    flex: 0 0 140px;
  }
  .what {
    display: grid;
    flex: 1 1 260px;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .note:not(.truncate) {
    white-space: pre-wrap;
  }
  .passage {
    font: 15px/1.45 var(--serif);
  }
  .warning {
    color: var(--warning);
  }
  .brief li {
    padding-block: 1px;
    border-top: 0;
    border-left: 3px solid var(--accent);
  }
  .brief strong {
    flex-basis: auto;
  }
  .brief .what {
    flex-basis: 100px;
  }
</style>
