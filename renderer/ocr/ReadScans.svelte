<!-- Offers OCR while any scan waits for it, and shows the job as it runs. -->
<script lang="ts">
  import { ScanText } from 'lucide';
  import { describeOcr } from '../../app/wording/ocr.ts';
  import { call, runJob } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { attempt, notices } from '../state/notices.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { plural } from '../ui/format.ts';
  import JobProgress from '../ui/JobProgress.svelte';

  const job = $derived(jobs.active('ocr'));
  const isRunning = $derived(job !== undefined);
  // A stopped job may have read pages and left the corpus as it was.
  const waiting = query(['corpus'], () => (isRunning ? null : call('ocr.waiting', {})));

  async function read(): Promise<void> {
    const result = await attempt(runJob('ocr', {}));
    if (result) notices.tell(describeOcr(result));
  }
</script>

{#if job}
  <JobProgress {job} />
{:else if waiting.value?.files}
  <div class="row wrap">
    <Button icon={ScanText} onclick={read}>Read the scans</Button>
    <span class="muted small">
      {plural(waiting.value.pages, 'page')} in {plural(waiting.value.files, 'file')} of this project. OCR reads
      English, and you can work meanwhile.
    </span>
  </div>
{/if}
