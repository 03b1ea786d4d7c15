<script lang="ts">
  import type { DocumentView } from '../../app/protocol/documents.ts';
  import { describeDate } from '../reader/describe.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import FindingDialog from './FindingDialog.svelte';
  import FindingList from './FindingList.svelte';
  import { marks, type SelectedPassage, selectedPassage } from './marks.svelte.ts';

  const { document }: { document: DocumentView } = $props();
  const id = $derived(document.id);
  const found = query(['corpus', 'findings'], () => call('findings.of', { document: id }));
  const findings = $derived(found.value?.filter((finding) => finding.document === id) ?? []);
  let adding = $state.raw<SelectedPassage>();

  $effect(() => {
    marks.findings = findings;
  });

  export function addFinding(): void {
    adding = selectedPassage();
    if (!adding)
      notices.tell(
        'First select a passage under Text, without original formatting, or in an attachment’s text.',
      );
  }
</script>

{#if findings.length > 0}<FindingList brief {findings} />{/if}
{#if adding}
  <FindingDialog
    subject={adding}
    documentDate={describeDate(document, project.timeZone)}
    onclose={() => (adding = undefined)}
  />
{/if}
