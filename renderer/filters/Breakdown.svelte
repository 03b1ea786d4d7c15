<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { project } from '../state/project.svelte.ts';
  import { capitalise } from '../ui/format.ts';
  import FacetBars from './FacetBars.svelte';
  import PeopleBars from './PeopleBars.svelte';

  /** Who is behind the documents of `filter`, and how they divide. One section each, for `Columns`. */
  const { filter, peopleTitle }: { filter: Filter; peopleTitle?: string } = $props();
</script>

{#if filter.clusters?.length !== 1}<FacetBars title="Clusters" facet="cluster" {filter} />{/if}
{#if project.kind === 'patent'}
  <PeopleBars title="Applicants" roles={['applicant']} {filter} />
  <PeopleBars title="Inventors" roles={['inventor']} {filter} />
  <FacetBars title="Classes" facet="class" {filter} />
{:else}
  <PeopleBars title={peopleTitle ?? capitalise(project.words.people)} {filter} />
  <FacetBars title="Custodians" facet="custodian" {filter} />
{/if}
<FacetBars title="Labels" facet="label" {filter} />
<FacetBars title="Predictions" facet="prediction" {filter} />
