<script lang="ts">
  import { X } from 'lucide';
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { Owner, OwnerGroup } from '../../app/protocol/owners.ts';
  import { allOf } from '../search/conditions.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Section from '../ui/Section.svelte';

  const { group, filter }: { group: OwnerGroup; filter: Filter } = $props();
</script>

{#snippet link({ id, name }: Owner)}
  <span class="grow truncate">
    <button class="link" onclick={() => view.go({ person: id })}>{name}</button>
  </span>
{/snippet}

{#snippet takeOut({ id, name }: Owner)}
  <Button
    small
    kind="quiet"
    icon={X}
    label="Take {name} out of the group"
    onclick={() => edit('edit.ungroupOwners', { owners: [id] })}
  />
{/snippet}

{#if group.parent}
  <Section title="Parent" hint="Lists and charts count these {project.words.documents} under it">
    <div class="row">{@render link(group.parent)}{@render takeOut(group)}</div>
  </Section>
{/if}
{#if group.subsidiaries.length > 0}
  <Section title="Subsidiaries" hint="Their {project.words.documents} count on this page">
    {#each group.subsidiaries as subsidiary (subsidiary.id)}
      <div class="row">
        {@render link(subsidiary)}
        <button
          class="link small number"
          onclick={() => view.openDocuments(allOf(filter, { owner: subsidiary.id }))}
        >
          {project.countInUnit(subsidiary.patents)}
        </button>
        {@render takeOut(subsidiary)}
      </div>
    {/each}
  </Section>
{/if}
