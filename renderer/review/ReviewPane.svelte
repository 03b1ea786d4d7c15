<script lang="ts">
  import ReplaceLabels from '../documents/ReplaceLabels.svelte';
  import Reader from '../reader/Reader.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { selection } from '../state/selection.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import JudgingPane from './JudgingPane.svelte';
  import LabelKeys from './LabelKeys.svelte';
  import type { Queue } from './queue.svelte.ts';

  /** The document being judged, and the keys that judge it. */
  const { id, queue, inherited }: { id: number; queue: Queue; inherited: Int32Array } = $props();
  let labelling = $state<ReplaceLabels>();
  let reader = $state<Reader>();

  /** The label last given. A new one has its key asked for at once, so that it is there for the next document. */
  let given = $state<string | null>(null);
  const keys = query(['corpus', 'labels'], () => {
    // eslint-disable-next-line @typescript-eslint/no-unused-expressions -- reading it is what subscribes
    given;
    return call('review.keys', {});
  });
  const shown = $derived(reader?.shownDocument());
  /** Until the document is on screen, a key would label what nobody has read. */
  const isReady = $derived(shown?.id === id && (keys.value ?? keys.error) !== undefined && !queue.isStepping);
  const isSeveral = $derived(selection.size > 0 && selection.ids !== inherited && !queue.isSample);
  const canPropose = $derived(!isSeveral && !project.overview?.isTagModel);
  const proposed = $derived(canPropose && typeof shown?.prediction === 'string' ? shown.prediction : null);

  function label(name: string | null): void {
    if (!isReady) return;
    const replacesNone = !isSeveral && (name === null || (shown?.label ?? name) === name);
    if (replacesNone) void save([id], name);
    else void labelling?.request(isSeveral ? selection.ids : [id], name);
  }

  async function save(documents: Int32Array | number[], name: string | null): Promise<void> {
    const read = id;
    const saving = edit('edit.label', { documents, label: name });
    given = name;
    if (isSeveral) selection.clear();
    else if (queue.ids?.includes(read)) queue.move(1);
    if (!(await saving) && view.screen === 'review') view.replace({ document: read });
  }

  function select(): void {
    if (queue.isSample || !isReady) return;
    if (isSeveral) selection.toggle(id);
    else selection.set([id]);
  }

  const KEYS: Partial<Record<string, (event: KeyboardEvent) => void>> = {
    j: () => queue.move(1),
    k: () => queue.move(-1),
    x: ({ repeat }) => repeat || select(),
  };
</script>

<JudgingPane {isReady} {reader} keys={KEYS}>
  <LabelKeys keyed={keys.value ?? []} {proposed} isBlind={queue.isSample} onlabel={label} />
  <Reader bind:this={reader} {id} closable={false} />
  {#snippet footer()}
    {#if isSeveral}
      <strong>The next label goes to the {project.count(selection.size)} selected.</strong>
    {:else}
      <span><kbd>J</kbd> <kbd>K</kbd> Next, previous</span>
      <span><kbd>Space</kbd> Read on</span>
      {#if !queue.isSample}<span><kbd>X</kbd> Select several</span>{/if}
    {/if}
  {/snippet}
</JudgingPane>
<ReplaceLabels bind:this={labelling} onlabel={save} />
