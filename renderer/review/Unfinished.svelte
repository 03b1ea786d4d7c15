<script lang="ts">
  import { EyeOff } from 'lucide';
  import type { SampleView } from '../../app/protocol/review.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';

  /** Stands in for the figures, which would give the predictions away. */
  const { sample }: { sample: SampleView } = $props();
  const { waiting } = $derived(sample);
  let asking = $state(false);

  const finish = (): Promise<void> => attempt(call('review.finishSample', {}));
</script>

{#if waiting.length === 0}
  <Empty
    icon={EyeOff}
    title="The whole sample is judged"
    text="Correct any slip now. Once you have seen the figures, later changes of label do not count in them."
  >
    <Button kind="primary" onclick={finish}>Finish and show the figures</Button>
  </Empty>
{:else}
  <Empty
    icon={EyeOff}
    title="{project.count(waiting.length)} still to judge"
    text="Label each one by itself. The figures, and the sample’s predictions, are hidden until you finish."
  >
    <Button kind="primary" onclick={() => view.read(waiting[0])}>Go on judging</Button>
    <Button onclick={() => (asking = true)}>Finish early…</Button>
  </Empty>
{/if}

{#if asking}
  <Dialog
    title="Finish the sample early?"
    action={{ label: 'Finish', run: finish }}
    onclose={() => (asking = false)}
  >
    <p>
      The figures will leave out {project.count(waiting.length)}, and hold only if you skipped none for being
      hard. This cannot be undone.
    </p>
  </Dialog>
{/if}
