<script lang="ts">
  import type { DocumentView } from '../../app/protocol/documents.ts';
  import Why from '../prediction/Why.svelte';
  import { predictionMask } from '../state/prediction-mask.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { capitalise } from '../ui/format.ts';
  import Tabs from '../ui/Tabs.svelte';
  import AttachedTexts from './AttachedTexts.svelte';
  import Body from './Body.svelte';
  import Conversation from './Conversation.svelte';
  import Passage from './Passage.svelte';
  import Provenance from './Provenance.svelte';
  import Related from './Related.svelte';
  import Similar from './Similar.svelte';

  const { document }: { document: DocumentView } = $props();
  const { group, cites, citedBy, claims } = $derived(document);
  const members = $derived(group?.documents ?? []);
  const tabs = $derived(
    [
      { value: 'text', label: document.kind === 'patent' ? 'Abstract' : 'Text', offered: true },
      { value: 'claims', label: 'Claims', offered: claims !== '' },
      {
        value: 'group',
        label: capitalise(project.words.group),
        count: members.length,
        offered: members.length > 1,
      },
      { value: 'cites', label: 'Cites', count: cites.length, offered: cites.length > 0 },
      { value: 'citedBy', label: 'Cited by', count: citedBy.length, offered: citedBy.length > 0 },
      { value: 'similar', label: 'Similar', offered: document.kind !== 'series' },
      { value: 'why', label: 'Prediction', offered: document.prediction !== null && !predictionMask.on },
      { value: 'source', label: 'Source', offered: true },
    ].filter(({ offered }) => offered),
  );

  const id = $derived(document.id);
  /** Each document opens on its text. */
  let chosen = $derived({ id, tab: 'text' });
</script>

<Tabs label="Parts" {tabs} bind:value={() => chosen.tab, (tab) => (chosen = { id, tab })}>
  {#if chosen.tab === 'claims'}
    <Passage text={claims} matches={document.matches.claims} />
  {:else if chosen.tab === 'group' && group && document.kind === 'mail'}
    <Conversation thread={group} current={id} />
  {:else if chosen.tab === 'group'}
    <Related ids={members} filter={{ group: group?.id }} />
  {:else if chosen.tab === 'cites'}
    <Related ids={cites} />
  {:else if chosen.tab === 'citedBy'}
    <Related ids={citedBy} />
  {:else if chosen.tab === 'similar'}
    <Similar {id} />
  {:else if chosen.tab === 'why'}
    <Why document={id} />
  {:else if chosen.tab === 'source'}
    <Provenance {document} />
  {:else}
    <Body {document} />
    <AttachedTexts {document} />
  {/if}
</Tabs>
