<script lang="ts">
  import type { DocumentView } from '../../app/protocol/documents.ts';
  import { MARKS } from '../../app/protocol/marks.ts';
  import { COUNT_FACTS, DATE_FACTS } from '../../app/protocol/patent-facts.ts';
  import type { Role } from '../../app/protocol/records.ts';
  import { describeFact, FACT_NAMES } from '../../app/wording/patent-facts.ts';
  import ContainedIn from '../overlap/ContainedIn.svelte';
  import { view } from '../state/view.svelte.ts';
  import Callout from '../ui/Callout.svelte';
  import BulkReason from './BulkReason.svelte';
  import { formatDate } from '../ui/format.ts';
  import Highlighted from '../ui/Highlighted.svelte';
  import { describeDate, nameOf, titleOf } from './describe.ts';
  import LinkRun from './LinkRun.svelte';
  import { project } from '../state/project.svelte.ts';

  const ROLES: [Role, string][] = [
    ['from', 'From'],
    ['to', 'To'],
    ['cc', 'Cc'],
    ['bcc', 'Bcc'],
    ['applicant', 'Applicants'],
    ['inventor', 'Inventors'],
    ['author', 'Authors'],
  ];

  const { document }: { document: DocumentView } = $props();
  const { patent } = $derived(document);
  const participants = $derived(
    document.participants.map((party, at) => ({ ...party, matched: document.participantMatches[at] })),
  );
</script>

<h2><Highlighted text={titleOf(document)} matches={document.matches.title} /></h2>
<dl>
  {#if document.kind !== 'mail'}
    <dt>{document.kind === 'patent' ? 'Number' : 'Id'}</dt>
    <dd>{document.key}</dd>
  {/if}
  {#each ROLES as [role, name] (role)}
    {const people = $derived(participants.filter((participant) => participant.role === role))}
    {#if people.length > 0}
      <dt>{name}</dt>
      <dd>
        <LinkRun
          links={people.map((party) => ({
            text: nameOf(party),
            title: party.address,
            matched: party.matched,
            open: () => view.openPerson(party.person),
          }))}
        />
      </dd>
    {/if}
  {/each}
  {#if document.date !== null || document.kind === 'mail'}
    <dt>{patent ? 'Published' : 'Date'}</dt>
    <dd>{describeDate(document, project.timeZone)}</dd>
  {/if}
  {#if patent}
    {#each DATE_FACTS.filter((fact) => patent[fact] !== null) as fact (fact)}
      <dt>{FACT_NAMES[fact].title}</dt>
      <dd>{formatDate(patent[fact] ?? 0)}</dd>
    {/each}
    {const others = $derived((['status', ...COUNT_FACTS] as const).filter((fact) => patent[fact] !== null))}
    {#if others.length > 0}
      <dt>Details</dt>
      <dd>{others.map((fact) => `${FACT_NAMES[fact].title} ${describeFact(patent, fact)}`).join(' · ')}</dd>
    {/if}
  {/if}
  {#if document.classes.length > 0}
    <dt>Classes</dt>
    <dd>
      <LinkRun
        links={document.classes.map((text) => ({ text, open: () => view.openDocuments({ class: text }) }))}
      />
    </dd>
  {/if}
  {#if document.attachedTo !== null}
    <dt>Inside</dt>
    <dd><button class="link" onclick={() => view.read(document.attachedTo)}>another message</button></dd>
  {/if}
</dl>
<BulkReason id={document.id} />
{#if document.kind === 'mail'}<ContainedIn id={document.id} />{/if}
{#each document.marks as mark (mark)}
  <Callout>{MARKS[mark].meaning}</Callout>
{/each}

<style>
  h2 {
    font: 600 20px/1.28 var(--serif);
    overflow-wrap: anywhere;
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 3px 14px;
    overflow-wrap: anywhere;
  }
  dt {
    color: var(--muted);
  }
</style>
