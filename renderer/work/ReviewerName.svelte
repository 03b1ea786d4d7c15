<script lang="ts">
  import { runJob } from '../state/bridge.svelte.ts';
  import { attempt, notices } from '../state/notices.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Section from '../ui/Section.svelte';

  const saved = query([], () => runJob('reviewer', {}));

  async function rename(field: HTMLInputElement): Promise<void> {
    const result = await attempt(runJob('reviewer', { name: field.value }));
    if (!result) return;
    field.value = result.reviewer;
    notices.tell(`Your work is now signed “${result.reviewer}”.`);
  }
</script>

<Section title="Your name">
  <p class="muted">
    It goes on your tags, notes, labels, findings and searches from now on, in every project. A colleague who
    opens a copy of a project signs with their own.
  </p>
  <input
    type="text"
    aria-label="Your name"
    maxlength="100"
    disabled={saved.loading}
    value={saved.value?.reviewer ?? ''}
    onchange={({ currentTarget }) => rename(currentTarget)}
  />
</Section>

<style>
  input {
    max-width: 320px;
  }
</style>
