<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { Role } from '../../app/protocol/records.ts';
  import { nameOf } from '../reader/describe.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { withPerson } from './facets.ts';
  import Ranking from './Ranking.svelte';

  /** Who is most often on the documents of `filter`, other than those whom it names. */
  const { title, filter, roles }: { title: string; filter: Filter; roles?: Role[] } = $props();
  const people = query(DOCUMENT_AREAS, () => call('documents.people', { filter, roles, limit: 30 }));
  const bars = $derived(
    (people.value ?? [])
      .filter(({ id }) => !filter.people?.includes(id))
      .map((person) => ({
        label: nameOf(person),
        value: person.count,
        open: () => view.openDocuments(withPerson(filter, person.id)),
      })),
  );
</script>

<Ranking {title} {bars} />
