<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Filter } from '../../app/protocol/filter.ts';
  import { project } from '../state/project.svelte.ts';
  import { capitalise } from '../ui/format.ts';
  import FacetBars from './FacetBars.svelte';
  import PeopleBars from './PeopleBars.svelte';

  /** Who is behind the documents of `filter`, and how they divide. One section each, for `Columns`. `people` replaces those of people. */
  const { filter, people }: { filter: Filter; people?: Snippet } = $props();
</script>

{#if filter.clusters?.length !== 1}<FacetBars title="Clusters" facet="cluster" {filter} />{/if}
{#if people}
  {@render people()}
{:else if project.kind === 'patent'}
  <PeopleBars title="Applicants" role="applicant" {filter} />
  <PeopleBars title="Inventors" role="inventor" {filter} />
{:else}
  <PeopleBars title={capitalise(project.words.people)} {filter} />
{/if}
{#if project.kind === 'patent'}
  <FacetBars title="Classes" facet="class" {filter} />
{:else}
  <FacetBars title="Custodians" facet="custodian" {filter} />
{/if}
<FacetBars title="Tags" facet="tag" {filter} />
<FacetBars title="Labels" facet="label" {filter} />
<FacetBars title="Predictions" facet="prediction" {filter} />
