<script lang="ts">
  import { exportKind, type ExportName } from '../../app/protocol/exporting.ts';
  import type { Filter } from '../../app/protocol/filter.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Callout from '../ui/Callout.svelte';
  import { capitalise } from '../ui/format.ts';
  import Section from '../ui/Section.svelte';
  import Switch from '../ui/Switch.svelte';
  import FileCard from './FileCard.svelte';
  import LoadFileCard from './LoadFileCard.svelte';

  interface Offer {
    what: ExportName;
    text: string;
    /** Falsy where the project has nothing for it. */
    when: unknown;
  }

  const { scope }: { scope: Filter } = $props();
  const { overview, run, words } = $derived(project);
  const conflicts = query(['corpus'], () => call('ledger.labelConflicts', { limit: 1 }));
  const attachments = query(['corpus'], () => call('ledger.attachments', { filter: scope }));
  const report = query([], () => (run ? call('report.choices', { run: run.id }) : null));
  const reportKeepsBack = $derived(
    report.value &&
      (report.value.options.pseudonyms || report.value.options.omitText || report.value.omitted.length > 0),
  );
  let notes = $state(false);
  let byFamily = $state(false);

  function filterOf(what: ExportName): Filter {
    const { takesNoFilter, foldedByDefault, neverFolded } = exportKind(what);
    if (takesNoFilter) return {};
    if (foldedByDefault) return project.inUnit(scope);
    return byFamily && !neverFolded ? { ...scope, unit: 'family' } : scope;
  }

  const ofDocuments: Offer[] = $derived([
    { what: 'tables', text: 'One workbook, with a sheet for each table.', when: true },
    {
      what: 'documents',
      text: `Each ${words.document} with its whole text, label, tags and cluster.`,
      when: true,
    },
    {
      what: 'chronology',
      text: 'Your findings in order of time, with their notes and sources.',
      when: overview?.findings,
    },
    { what: 'people', text: `${capitalise(words.people)} with their memberships.`, when: overview?.people },
    {
      what: 'owners',
      text: 'Each applicant’s spellings and parent, for use in another project.',
      when: project.kind === 'patent',
    },
    {
      what: 'landscape',
      text: 'The numbers of every chart of the landscape.',
      when: project.kind === 'patent',
    },
    { what: 'correspondents', text: 'Who wrote to whom, and how often.', when: project.kind === 'mail' },
    {
      what: 'ties',
      text: 'From address to address, with the first and last dates.',
      when: project.kind === 'mail',
    },
    {
      what: 'domains',
      text: 'What each sent and received, and which are inside.',
      when: project.kind === 'mail',
    },
    { what: 'custodians', text: 'Each mailbox’s volume, to find gaps.', when: project.kind === 'mail' },
    {
      what: 'predictions',
      text: 'What the latest model predicts, and how sure it is.',
      when: overview?.model,
    },
    { what: 'links', text: 'Which cites which.', when: overview?.links },
    {
      what: 'mail',
      text: 'As received, with attachments: one mbox, or a ZIP of EML files.',
      when: project.kind === 'mail',
    },
    {
      what: 'load-file',
      text: 'For a review platform: DAT, text and natives, with a privilege log.',
      when: true,
    },
    { what: 'graph', text: 'For Gephi or networkx, laid out as on the map.', when: true },
    { what: 'clusters', text: 'Names, sizes, keywords and leading people.', when: run },
    { what: 'topics', text: 'The whole tree, with parents, sizes and keywords.', when: project.hasTopics },
    { what: 'map', text: 'A picture with its legend.', when: run },
  ]);
  const ofImport: Offer[] = $derived([
    { what: 'ledger', text: 'What became of every record.', when: true },
    {
      what: 'attachments',
      text: 'Every attached file, and whether it was read.',
      when: attachments.value?.total,
    },
    {
      what: 'label-conflicts',
      text: 'Imported labels that disagreed with another.',
      when: conflicts.value?.length,
    },
    { what: 'sources', text: 'Every file with its hash and its counts.', when: true },
  ]);
  const forReviewers: Offer[] = [
    {
      what: 'work',
      text: 'Tags, notes, labels, findings and searches, with no documents. To merge it, they drop it on their window.',
      when: true,
    },
  ];
  const forPrograms: Offer[] = $derived([
    {
      what: 'record',
      text: 'Lets “skein repeat” make this run again. It covers the whole project.',
      when: run,
    },
    { what: 'text-matrix', text: 'For SciPy or R, or as text for PLANC.', when: true },
    {
      what: 'link-matrix',
      text: 'The similarities that go with X.',
      when: overview?.links || overview?.people,
    },
    { what: 'terms', text: 'The word for each row of X.', when: true },
  ]);
</script>

{#snippet offers(list: Offer[])}
  <ul>
    {#each list.filter(({ when }) => when) as { what, text } (what)}
      <li>
        {#if what === 'load-file'}<LoadFileCard {text} filter={scope} />{:else}<FileCard
            {what}
            {text}
            {notes}
            filter={filterOf(what)}
          />{/if}
      </li>
    {/each}
  </ul>
{/snippet}

<div class="files">
  <div class="stack">
    {#if reportKeepsBack}
      <Callout tone="warning">
        Data files hold real names, and all of the {words.documents} chosen above. What you left out of the report
        applies to the report alone.
      </Callout>
    {/if}
    <Section title={capitalise(words.documents)}>
      {#snippet actions()}
        {#if project.unit}<Switch label="Fold families in single tables" bind:checked={byFamily} />{/if}
        <Switch label="Include my notes" bind:checked={notes} />
      {/snippet}
      {@render offers(ofDocuments)}
    </Section>
    <Section title="For another reviewer">{@render offers(forReviewers)}</Section>
    <Section title="Where they came from">{@render offers(ofImport)}</Section>
    <Section title="To repeat or extend the analysis">{@render offers(forPrograms)}</Section>
  </div>
</div>

<style>
  .files {
    flex: 1;
    padding: 18px 28px 48px;
    overflow-y: auto;
  }
  .stack {
    gap: 24px;
    max-width: 1500px;
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(340px, 1fr));
    gap: 10px;
    margin-top: 4px;
  }
</style>
