<script lang="ts">
  import type { PersonRow } from '../../app/protocol/people.ts';
  import type { Role } from '../../app/protocol/records.ts';
  import { nameOf } from '../reader/describe.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Field from '../ui/Field.svelte';
  import { formatNumber } from '../ui/format.ts';
  import { arrowKeys } from '../ui/keyboard.ts';

  const OFFERED = 6;

  interface Props {
    label: string;
    except: number[];
    role?: Role;
    onpick: (person: PersonRow) => void;
  }

  const { label, except, role, onpick }: Props = $props();
  let name = $state('');
  const found = query(['people'], () =>
    name.trim() === '' ? null : call('people.find', { name, role, limit: OFFERED + except.length }),
  );
  const people = $derived(found.value?.people.filter(({ id }) => !except.includes(id)).slice(0, OFFERED));

  function pick(person: PersonRow): void {
    name = '';
    onpick(person);
  }

  function press(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    if (people?.length && !found.loading) pick(people[0]);
  }
</script>

<div>
  <Field {label}>
    <input
      placeholder={role ? 'Part of a name' : 'Part of a name or an address'}
      bind:value={name}
      onkeydown={press}
    />
  </Field>
  {#if people}
    <ul {@attach arrowKeys}>
      {#each people as person (person.id)}
        <li>
          <button type="button" class="row" onclick={() => pick(person)}>
            <span class="grow truncate">
              {nameOf(person)}
              <span class="muted">{person.address === nameOf(person) ? '' : person.address}</span>
            </span>
            <span class="muted small number">{formatNumber(person.documents)}</span>
          </button>
        </li>
      {:else}
        <li class="muted">Nobody else matches.</li>
      {/each}
    </ul>
  {/if}
</div>

<style>
  ul {
    margin-top: 6px;
  }
  button {
    width: 100%;
    padding: 5px 9px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--accent-soft);
  }
</style>
