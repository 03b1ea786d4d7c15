<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { Standing } from '../../app/protocol/ties.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { edit } from '../state/edits.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import { formatNumber, plural } from '../ui/format.ts';
  import Page from '../ui/Page.svelte';
  import Pager from '../ui/Pager.svelte';
  import Section from '../ui/Section.svelte';
  import { tieChoices } from './choices.svelte.ts';
  import Organisation from './Organisation.svelte';

  const PAGE = 50;

  const { filter }: { filter: Filter } = $props();
  let name = $state('');
  // Another search starts at the first page.
  let page = $derived({ filter, name, offset: 0 });
  const found = query(DOCUMENT_AREAS, () => call('ties.domains', { ...page, limit: PAGE }));

  function showTies(domain: string): void {
    Object.assign(tieChoices(), { by: 'domain', end: { key: domain, name: domain }, tie: undefined });
    view.go({ peopleTab: 'ties' });
  }
</script>

{#snippet tick(domain: string, standing: Standing, on: 'inside' | 'counsel', off: 'notInside' | 'notCounsel')}
  <td>
    <input
      type="checkbox"
      aria-label="{domain} is {on}"
      title={standing === 'inherited' ? 'It follows the domain above it' : undefined}
      checked={standing !== null}
      disabled={standing === 'inherited'}
      onclick={(event) => {
        event.preventDefault();
        void edit('edit.organisation', { [standing ? off : on]: [domain] });
      }}
    />
  </td>
{/snippet}

<Page
  title="Domains"
  lead="Say who is inside the organisation and who is counsel, and filter mail by where it went."
>
  <Organisation {filter} />
  <Section title="All domains" hint={found.value && plural(found.value.total, 'domain')}>
    {#snippet actions()}
      <input aria-label="Find a domain" placeholder="Find a domain" bind:value={name} />
    {/snippet}
    <Answer to={found}>
      {#snippet children({ total, domains })}
        <table aria-label="Domains">
          <thead>
            <tr>
              <th>Domain</th>
              <th class="number">People</th>
              <th class="number">Sent</th>
              <th class="number">Received</th>
              <th>Inside</th>
              <th>Counsel</th>
            </tr>
          </thead>
          <tbody>
            {#each domains as { domain, people, sent, received, inside, counsel, isPublic } (domain)}
              <tr>
                <th scope="row">
                  <button class="link" title="Show its ties" onclick={() => showTies(domain)}>
                    {domain}
                  </button>
                  {#if isPublic}<span class="tag">public provider</span>{/if}
                </th>
                <td class="number">{formatNumber(people)}</td>
                <td class="number">{formatNumber(sent)}</td>
                <td class="number">{formatNumber(received)}</td>
                {@render tick(domain, inside, 'inside', 'notInside')}
                {@render tick(domain, counsel, 'counsel', 'notCounsel')}
              </tr>
            {/each}
          </tbody>
        </table>
        <Pager
          bind:offset={() => page.offset, (offset) => (page = { ...page, offset })}
          limit={PAGE}
          {total}
        />
      {/snippet}
    </Answer>
  </Section>
</Page>

<style>
  thead th {
    position: sticky;
    z-index: 1;
    top: 0;
    background: var(--surface);
  }
  [type='checkbox'] {
    vertical-align: middle;
  }
  [type='checkbox']:disabled {
    opacity: 0.45;
  }
</style>
