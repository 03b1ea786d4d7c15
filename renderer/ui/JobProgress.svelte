<script lang="ts">
  import type { JobStatus } from '../../app/protocol/jobs.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import Button from './Button.svelte';
  import { formatNumber, formatPercent } from './format.ts';

  const { job }: { job: JobStatus } = $props();
  const stage = $derived(job.state === 'waiting' ? 'Waiting' : (job.progress?.stage ?? 'Starting'));
  const done = $derived(job.progress?.done ?? 0);
  const total = $derived(job.progress?.total);
  const share = $derived(total ? Math.min(1, done / total) : undefined);
</script>

<div class="job row">
  <div class="grow">
    <p class="row small">
      <span class="grow truncate">{stage}</span>
      <span class="muted number">
        {#if share !== undefined}{formatPercent(share)}{:else if done > 0}{formatNumber(done)}{/if}
      </span>
    </p>
    <div class="track" role="progressbar" aria-label={stage} aria-valuenow={share} aria-valuemax={1}>
      <div class={{ unknown: share === undefined }} style:width="{100 * (share ?? 1)}%"></div>
    </div>
  </div>
  <Button small onclick={() => jobs.cancel(job)}>Cancel</Button>
</div>

<style>
  .job {
    gap: 12px;
    min-width: min(300px, 100%);
    text-align: left;
  }
  .track {
    height: 4px;
    margin-top: 4px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--line);
  }
  .track div {
    height: 100%;
    background: var(--accent);
  }
  /* In steps, since a smooth animation takes a core from the job where there is no GPU. */
  .track .unknown {
    background: repeating-linear-gradient(90deg, var(--accent) 0 8px, transparent 0 14px);
    animation: pulse 1.5s steps(3) infinite alternate;
  }
  @keyframes pulse {
    to {
      opacity: 0.25;
    }
  }
</style>
