<script lang="ts">
  import { Check, X } from 'lucide';
  import type { Filter } from '../../app/protocol/filter.ts';
  import { MAIL_ROUTE_NAMES, MAIL_ROUTES, type MailRoute } from '../../app/protocol/mail-routes.ts';
  import PersonPicker from '../people/PersonPicker.svelte';
  import { allOf } from '../search/conditions.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { edit } from '../state/edits.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Columns from '../ui/Columns.svelte';
  import { plural } from '../ui/format.ts';
  import Section from '../ui/Section.svelte';

  const { filter }: { filter: Filter } = $props();
  const organisation = query(['corpus', 'people', 'standings'], () => call('ties.organisation', {}));

  function canAnswer(route: MailRoute): boolean {
    const { inside = [], counselDomains = [], counselPeople = [] } = organisation.value ?? {};
    return (route === 'counsel' ? counselDomains.length + counselPeople.length : inside.length) > 0;
  }

  const routes = query(DOCUMENT_AREAS, () =>
    Promise.all(
      MAIL_ROUTE_NAMES.filter(canAnswer).map(async (mail) => {
        const narrowed = allOf(filter, { mail });
        return { mail, narrowed, count: await call('documents.count', { filter: narrowed }) };
      }),
    ),
  );
</script>

{#snippet named(name: string, written: string, off: 'notInside' | 'notCounsel')}
  <Button
    small
    icon={X}
    title="Take {written} back"
    onclick={() => edit('edit.organisation', { [off]: [written] })}
  >
    {name}
  </Button>
{/snippet}

{#snippet counts(ofCounsel: boolean)}
  <ul>
    {#each routes.value?.filter(({ mail }) => (mail === 'counsel') === ofCounsel) ?? [] as { mail, narrowed, count } (mail)}
      <li>
        <button class="link" onclick={() => view.openDocuments(narrowed)}>
          {plural(count, 'message')}
          {MAIL_ROUTES[mail]}
        </button>
      </li>
    {/each}
  </ul>
{/snippet}

<Answer to={organisation}>
  {#snippet children({ inside, proposed, counselDomains, counselPeople })}
    <Columns>
      <Section title="Inside the organisation" hint="Subdomains follow">
        <div class="row wrap">
          {#each inside as domain (domain)}
            {@render named(domain, domain, 'notInside')}
          {:else}
            <p class="muted">No domain is confirmed yet.</p>
          {/each}
        </div>
        {#if proposed.length > 0}
          <div class="row wrap">
            <span class="muted">Skein proposes</span>
            {#each proposed as domain (domain)}
              <Button small icon={Check} onclick={() => edit('edit.organisation', { inside: [domain] })}>
                Confirm {domain}
              </Button>
            {/each}
          </div>
        {/if}
        {@render counts(false)}
      </Section>
      <Section title="Counsel" hint="Tick a firm’s domain below, or name a person">
        <div class="row wrap">
          {#each counselDomains as domain (domain)}{@render named(domain, domain, 'notCounsel')}{/each}
          {#each counselPeople as { name, written } (written)}
            {@render named(name || written, written, 'notCounsel')}
          {/each}
          {#if !canAnswer('counsel')}<p class="muted">Nobody is named yet.</p>{/if}
        </div>
        <PersonPicker
          label="Name a person as counsel"
          except={[]}
          onpick={({ id }) => void edit('edit.organisation', { counselPeople: [id] })}
        />
        {@render counts(true)}
      </Section>
    </Columns>
  {/snippet}
</Answer>
