<script lang="ts">
  import { call } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { shell } from '../state/shell.svelte.ts';

  const { run, cluster, note }: { run: number; cluster: number; note: string } = $props();
  const { project } = shell;
  const stored = $derived(note);
  let field = $state<HTMLTextAreaElement>();
  let shown = $state('');
  /** Holds its run too, since another may be shown by the time that it is saved. */
  let unsaved: { run: number; cluster: number; note: string } | undefined;
  let isSaving = false;

  /** One save is under way at a time, and the next has all that was typed meanwhile. */
  async function type(text: string): Promise<void> {
    shown = text;
    unsaved = { run, cluster, note: text };
    if (isSaving) return;
    isSaving = true;
    while (unsaved && shell.project === project) {
      const edit = unsaved;
      unsaved = undefined;
      await attempt(call('edit.cluster', edit));
    }
    isSaving = false;
  }

  // While the field is in use, a note that comes back from the project is older than what it shows.
  $effect(() => {
    const latest = stored;
    if (document.activeElement !== field) shown = latest;
  });
</script>

<textarea
  aria-label="Note"
  placeholder="Add a note. It goes into the report."
  bind:this={field}
  bind:value={() => shown, (text) => void type(text)}></textarea>

<style>
  textarea {
    margin-top: -10px;
    padding: 7px 11px;
    border-color: var(--line);
    background: var(--sunken);
    resize: none;
    field-sizing: content;
  }
</style>
