<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { Role } from '../../app/protocol/records.ts';
  import { nameOf } from '../reader/describe.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { peopleNamedBy } from './chips.ts';
  import { withPerson } from './facets.ts';
  import Ranking from './Ranking.svelte';
  import { project } from '../state/project.svelte.ts';

  /** Who is most often on the documents of `filter`, other than those whom it names. */
  const { title, filter, role }: { title: string; filter: Filter; role?: Role } = $props();
  const people = query(DOCUMENT_AREAS, async () => {
    const [leading, named] = await Promise.all([
      call('documents.people', { filter: project.inUnit(filter), roles: role && [role], limit: 30 }),
      call('people.identify', { ids: peopleNamedBy(filter) }),
    ]);
    return leading.filter(({ id }) => !named.some((person) => person?.id === id));
  });
  const bars = $derived(
    (people.value ?? []).map((person) => ({
      label: nameOf(person),
      value: person.count,
      open: () => view.openDocuments(withPerson(filter, person.id, role)),
    })),
  );
</script>

<Ranking {title} {bars} />
