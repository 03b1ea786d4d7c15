<script lang="ts">
  import { untrack } from 'svelte';
  import type { Finding } from '../../app/protocol/findings.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { announceEdit } from '../state/edits.ts';
  import { describeError } from '../state/problems.ts';
  import { project } from '../state/project.svelte.ts';
  import Callout from '../ui/Callout.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import type { SelectedPassage } from './marks.svelte.ts';

  interface Props {
    /** A passage that is to become a finding, or a finding to change. */
    subject: SelectedPassage | Finding;
    documentDate: string;
    onclose: () => void;
  }

  const { subject, documentDate, onclose }: Props = $props();
  const finding = untrack(() => ('id' in subject ? subject : undefined));
  const dateBefore = finding?.hasOwnDate ? (finding.date?.shown ?? '') : '';
  let note = $state(finding?.note ?? '');
  let date = $state(dateBefore);
  let problem = $state<string>();
  let isSaving = $state(false);

  async function save(): Promise<void> {
    if (isSaving) return;
    if (note === finding?.note && date === dateBefore) {
      onclose();
      return;
    }
    isSaving = true;
    try {
      await ('id' in subject
        ? call('edit.changeFinding', { id: subject.id, note, date: date === dateBefore ? undefined : date })
        : call('edit.addFinding', { ...subject, note, date }));
      onclose();
      await announceEdit();
    } catch (error) {
      problem = describeError(error);
      isSaving = false;
    }
  }

  function press(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    void save();
  }
</script>

<Dialog
  title={finding ? 'Change the finding' : 'New finding'}
  width={560}
  staysOpen
  action={{ label: 'Save', run: save, disabled: isSaving }}
  {onclose}
>
  <blockquote><p dir="auto">{subject.passage}</p></blockquote>
  <Field
    label="Note"
    help="What the passage shows. It goes into the chronology. Shift and Enter start a new line."
  >
    <textarea rows="3" dir="auto" bind:value={note} onkeydown={press}></textarea>
  </Field>
  <Field
    label="Date of the event"
    help="Left empty, it is the {project.words
      .document}’s. Or type 2001, May 2001, 14 May 2001, or 14 May 2001 09:30 in {project.timeZone}."
  >
    <input bind:value={date} placeholder={documentDate} />
  </Field>
  {#if problem}<Callout tone="error">{problem}</Callout>{/if}
</Dialog>

<style>
  blockquote {
    margin: 0;
    padding-left: 10px;
    border-left: 3px solid var(--accent);
  }
  p {
    display: -webkit-box;
    overflow: hidden;
    font: 15px/1.5 var(--serif);
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 6;
    line-clamp: 6;
  }
</style>
