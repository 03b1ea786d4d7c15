<script lang="ts">
  import { tick } from 'svelte';
  import type { DocumentView } from '../../app/protocol/documents.ts';
  import AttachmentList from '../attachments/AttachmentList.svelte';
  import AttachmentView from '../attachments/AttachmentView.svelte';
  import { canBeDrawn } from '../attachments/describe.ts';
  import Pages from '../attachments/Pages.svelte';
  import ClaimTree from '../claims/ClaimTree.svelte';
  import Description from '../claims/Description.svelte';
  import { sought } from '../claims/sought.svelte.ts';
  import { marks } from '../findings/marks.svelte.ts';
  import CitationTree from '../landscape/CitationTree.svelte';
  import NearCopies from '../overlap/NearCopies.svelte';
  import Why from '../prediction/Why.svelte';
  import { predictionMask } from '../state/prediction-mask.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { capitalise } from '../ui/format.ts';
  import Tabs from '../ui/Tabs.svelte';
  import Body from './Body.svelte';
  import Conversation from './Conversation.svelte';
  import Provenance from './Provenance.svelte';
  import Related from './Related.svelte';
  import Similar from './Similar.svelte';
  import { describeOrigin } from '../../app/wording/families.ts';
  import { familyTab } from '../families/family-tab.svelte.ts';

  const { document }: { document: DocumentView } = $props();
  const { group, cites, citedBy, claims } = $derived(document);
  const members = $derived(group?.documents ?? []);
  /** A loose document is its file, whose text is the document's own. */
  const ownFile = $derived(document.kind === 'mail' ? undefined : document.files.at(0));
  const files = $derived(document.files.slice(ownFile ? 1 : 0));
  const id = $derived(document.id);
  /** Each document opens on its text, or on the attachment that alone holds what was searched for. */
  const matched = $derived(
    document.matches.text.length + document.matches.title.length > 0
      ? undefined
      : document.attachmentMatches.find(({ snippet }) => snippet !== '')?.id,
  );
  let chosen = $derived({ id, tab: matched === undefined ? 'text' : 'attachment', attachment: matched });
  const attachment = $derived(files.find((file) => file.id === chosen.attachment) ?? files.at(0));
  const tabs = $derived(
    [
      { value: 'text', label: document.kind === 'patent' ? 'Abstract' : 'Text', offered: true },
      { value: 'pages', label: 'Pages', offered: ownFile !== undefined && canBeDrawn(ownFile) },
      { value: 'attachment', label: 'Attachment', offered: attachment !== undefined },
      { value: 'claims', label: 'Claims', offered: claims !== '' },
      { value: 'description', label: 'Description', offered: document.description !== '' },
      {
        value: 'group',
        label: capitalise(project.words.group),
        count: members.length,
        offered: members.length > 1,
      },
      { value: 'cites', label: 'Cites', count: cites.length, offered: cites.length > 0 },
      { value: 'citedBy', label: 'Cited by', count: citedBy.length, offered: citedBy.length > 0 },
      {
        value: 'tree',
        label: 'Citation tree',
        offered:
          document.kind === 'patent' &&
          (cites.length + citedBy.length > 0 || (members.length > 1 && Boolean(project.overview?.links))),
      },
      { value: 'similar', label: 'Similar', offered: document.kind !== 'series' },
      { value: 'copies', label: 'Near copies', offered: document.kind !== 'series' },
      { value: 'why', label: 'Prediction', offered: document.prediction !== null && !predictionMask.on },
      { value: 'source', label: 'Source', offered: true },
    ].filter(({ offered }) => offered),
  );
  let attachmentView = $state<AttachmentView>();

  $effect(() => {
    const part = marks.sought?.document === id ? marks.sought.place?.part : undefined;
    if (part === undefined) return;
    chosen =
      typeof part === 'number'
        ? { id, tab: 'attachment', attachment: part }
        : { id, tab: part, attachment: undefined };
  });

  $effect(() => {
    if (familyTab.sought !== id) return;
    familyTab.sought = undefined;
    chosen = { id, tab: 'group', attachment: undefined };
  });

  $effect(() => {
    const tab = sought.tabIn(id);
    if (tab !== undefined) chosen = { id, tab, attachment: undefined };
  });

  /** A long list may have pushed it out of sight. */
  async function choose(attachment: number): Promise<void> {
    chosen = { id, tab: 'attachment', attachment };
    await tick();
    attachmentView?.bringIntoView();
  }
</script>

{#if attachment}
  {#key id}
    <AttachmentList
      attachments={files}
      matches={document.attachmentMatches}
      current={chosen.tab === 'attachment' ? attachment.id : undefined}
      onchoose={choose}
    />
  {/key}
{/if}
<Tabs label="Parts" {tabs} bind:value={() => chosen.tab, (tab) => (chosen = { ...chosen, tab })}>
  {#if chosen.tab === 'attachment' && attachment}
    {#key attachment.id}<AttachmentView bind:this={attachmentView} {attachment} document={id} />{/key}
  {:else if chosen.tab === 'pages' && ownFile}
    {#key ownFile.id}<Pages attachment={ownFile} />{/key}
  {:else if chosen.tab === 'claims'}
    {#key id}<ClaimTree {document} />{/key}
  {:else if chosen.tab === 'description'}
    <Description document={id} text={document.description} />
  {:else if chosen.tab === 'group' && group && document.kind === 'mail'}
    <Conversation thread={group} current={id} />
  {:else if chosen.tab === 'group'}
    {#if document.family}<p class="muted small">{describeOrigin(document.family)}.</p>{/if}
    <Related ids={members} filter={{ group: group?.id }} />
  {:else if chosen.tab === 'cites'}
    <Related ids={cites} />
  {:else if chosen.tab === 'citedBy'}
    <Related ids={citedBy} />
  {:else if chosen.tab === 'tree'}
    {#key id}<CitationTree document={id} key={document.key} />{/key}
  {:else if chosen.tab === 'similar'}
    <Similar {id} />
  {:else if chosen.tab === 'copies'}
    {#key id}<NearCopies {id} />{/key}
  {:else if chosen.tab === 'why'}
    <Why document={id} />
  {:else if chosen.tab === 'source'}
    <Provenance {document} />
  {:else}
    <Body {document} />
  {/if}
</Tabs>
