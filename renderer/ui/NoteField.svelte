<script lang="ts">
  import { onDestroy } from 'svelte';
  import { attempt } from '../state/notices.svelte.ts';
  import { shell } from '../state/shell.svelte.ts';

  /** Shorter than it takes to reach a menu. */
  const PAUSE_MS = 300;

  type Saver = (note: string) => Promise<unknown>;

  /** Saves as it is typed. Each `onsave` must stay with one owner, since another may be shown by the time it is called. */
  const { label, note, onsave }: { label: string; note: string; onsave: Saver } = $props();
  const { project } = shell;
  const stored = $derived(note);
  let field = $state<HTMLTextAreaElement>();
  let shown = $state('');
  let unsaved: { saver: Saver; text: string } | undefined;
  let saving = 0;
  let pause: ReturnType<typeof setTimeout> | undefined;

  /** The project answers in order and before it closes, so what is sent is safe. */
  async function save(): Promise<void> {
    const edit = unsaved;
    unsaved = undefined;
    if (!edit || shell.project !== project) return;
    saving += 1;
    await attempt(edit.saver(edit.text));
    saving -= 1;
    if (saving === 0) await save();
  }

  /** A large project saves more slowly than one types, so letters wait for the save before, but only while typing goes on. */
  function type(text: string): void {
    shown = text;
    unsaved = { saver: onsave, text };
    clearTimeout(pause);
    if (saving === 0) void save();
    else pause = setTimeout(() => void save(), PAUSE_MS);
  }

  export function focus(): void {
    field?.focus();
  }

  onDestroy(() => void save());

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
  aria-label={label}
  placeholder="Add a note. An export holds it only if you include your notes."
  onblur={save}
  onkeydown={press}
  bind:this={field}
  bind:value={() => shown, type}></textarea>

<style>
  textarea {
    padding: 7px 11px;
    border-color: var(--line);
    background: var(--sunken);
    resize: none;
    field-sizing: content;
  }
</style>
