<script lang="ts">
  import { call } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { shell } from '../state/shell.svelte.ts';

  /** Shorter than it takes to reach a menu. */
  const PAUSE_MS = 300;

  const { run, cluster, note }: { run: number; cluster: number; note: string } = $props();
  const { project } = shell;
  const stored = $derived(note);
  let field = $state<HTMLTextAreaElement>();
  let shown = $state('');
  /** Holds its run too, since another may be shown by the time that it is saved. */
  let unsaved: { run: number; cluster: number; note: string } | undefined;
  let saving = 0;
  let pause: ReturnType<typeof setTimeout> | undefined;

  /** The project answers in order and before it closes, so what is sent is safe. */
  async function save(): Promise<void> {
    const edit = unsaved;
    unsaved = undefined;
    if (!edit || shell.project !== project) return;
    saving += 1;
    await attempt(call('edit.cluster', edit));
    saving -= 1;
    if (saving === 0) await save();
  }

  /** A large project saves more slowly than one types, so letters wait for the save before, but only while typing goes on. */
  function type(text: string): void {
    shown = text;
    unsaved = { run, cluster, note: text };
    clearTimeout(pause);
    if (saving === 0) void save();
    else pause = setTimeout(() => void save(), PAUSE_MS);
  }

  /** Every shortcut that closes or quits begins with one of these keys. */
  function press({ ctrlKey, metaKey, altKey }: KeyboardEvent): void {
    if (ctrlKey || metaKey || altKey) void save();
  }

  // While the field is in use, a note that comes back from the project is older than what it shows.
  $effect(() => {
    const latest = stored;
    if (document.activeElement !== field) shown = latest;
  });
</script>

<textarea
  aria-label="Note"
  placeholder="Add a note. An export holds it only if you include your notes."
  onblur={save}
  onkeydown={press}
  bind:this={field}
  bind:value={() => shown, type}></textarea>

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
