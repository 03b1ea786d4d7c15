<script lang="ts">
  import { describeLosses } from '../../app/wording/importing.ts';
  import { call, runJob } from '../state/bridge.svelte.ts';
  import { attempt, notices } from '../state/notices.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { fileName } from '../ui/format.ts';

  const { source, onclose }: { source: string; onclose: () => void } = $props();
  const losses = query([], () => call('sources.losses', { source }));

  async function takeOut(): Promise<void> {
    const name = fileName(source);
    if (await attempt(runJob('takeOut', { source }))) notices.tell(`Took out ${name}.`);
  }
</script>

<Dialog
  title="Take out {fileName(source)}?"
  action={{ label: 'Take out', danger: true, disabled: !losses.value, run: takeOut }}
  {onclose}
>
  <Answer to={losses}>
    {#snippet children(going)}
      <p>
        With it go <strong>{describeLosses(going)}</strong>, and any links, series and labels that it gave.
      </p>
      <p class="muted">
        Documents that other sources hold too stay, and so does the rest of your work. Undo does not bring the
        source back, but you can import it again. Your files are not touched.
      </p>
    {/snippet}
  </Answer>
</Dialog>
