<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { followNames, spell, spellClause, toChip } from '../search/chips.ts';
  import { toClauses } from '../search/conditions.ts';
  import { call, runJob } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { describeError } from '../state/problems.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Callout from '../ui/Callout.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import { freeName } from './tree.ts';

  const { filter, name, onclose }: { filter: Filter; name?: string; onclose: () => void } = $props();

  const found = query(DOCUMENT_AREAS, () => call('documents.count', { filter }));
  const count = $derived(found.value);
  const names = followNames(() => filter);
  const clauses = $derived(toClauses(filter));
  const conditions = $derived(
    clauses.map((clause) => {
      const words = spellClause(clause, names());
      return clause.length > 1 && clauses.length > 1 ? `(${words})` : words;
    }),
  );
  const values = $derived(
    clauses.map((clause) =>
      clause.map((condition) => spell({ ...toChip(condition, names()), name: '' })).join(' or '),
    ),
  );
  let typed = $state<string>();
  const chosen = $derived(typed ?? freeName(project.analyses, name ?? values.join(', ')));
  let problem = $state<string>();
  let isSaving = $state(false);

  async function create(): Promise<void> {
    isSaving = true;
    try {
      const { id } = await call('analyses.create', { name: chosen, filter });
      onclose();
      view.openAnalysis(id, 'map');
      void attempt(runJob('cluster', { analysis: id }));
    } catch (error) {
      [problem, isSaving] = [describeError(error), false];
    }
  }
</script>

<Dialog
  title="Cluster {count === undefined ? 'these' : project.count(count)}"
  action={{ label: 'Cluster', run: create, disabled: isSaving || count === 0 || chosen.trim() === '' }}
  staysOpen
  {onclose}
>
  <p>
    They become an analysis with its own clusters, map and names. Nothing changes in
    {project.analysis?.parent ? `“${project.analysis.name}”` : 'the whole project'}, and you can go back to it
    at any time.
  </p>
  <p class="muted small conditions">{conditions.join(' and ')}</p>
  <Field label="Name">
    <input
      maxlength="200"
      bind:value={() => chosen, (text) => ([typed, problem] = [text, undefined])}
      onfocus={({ currentTarget }) => currentTarget.select()}
    />
  </Field>
  {#if problem ?? found.error}<Callout tone="error">{problem ?? found.error}</Callout>{/if}
</Dialog>

<style>
  .conditions {
    overflow-wrap: anywhere;
  }
</style>
