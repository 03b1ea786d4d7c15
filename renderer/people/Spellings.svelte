<script lang="ts">
  import { Split } from 'lucide';
  import type { PersonView } from '../../app/protocol/people.ts';
  import { edit } from '../state/edits.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Section from '../ui/Section.svelte';

  const { person }: { person: PersonView } = $props();
  let chosen = $state<number[]>([]);
  /** Undo may have taken a ticked spelling away. */
  const ticked = $derived(chosen.filter((id) => person.spellings.some(({ party }) => party === id)));
  const several = $derived(person.spellings.length > 1);

  async function split(): Promise<void> {
    const parties = ticked;
    const staying = person.spellings.find(({ party }) => !parties.includes(party));
    const { id } = person;
    if (!(await edit('edit.splitPerson', { parties }))) return;
    chosen = [];
    // The ticked are somebody else, and the page and the filters stay with this person.
    if (staying && parties.includes(id)) view.renumberPerson(id, staying.party);
  }
</script>

<Section title="Written as" hint={several ? 'Tick any that are somebody else' : undefined}>
  {#snippet actions()}
    {#if several}
      <Button
        small
        icon={Split}
        disabled={ticked.length === 0 || ticked.length === person.spellings.length}
        onclick={split}
      >
        Split off
      </Button>
    {/if}
  {/snippet}
  {#each person.spellings as { party, name, address, documents } (party)}
    <div class="row">
      <label class="grow row">
        <input type="checkbox" value={party} hidden={!several} bind:group={chosen} />
        <span class="grow truncate" title={address}>
          {name} <span class={{ muted: name !== '' }}>{address}</span>
        </span>
      </label>
      <button
        class="link small number"
        onclick={() => view.openInWholeProject({ people: [party], spelling: party })}
      >
        {project.count(documents)}
      </button>
    </div>
  {/each}
</Section>

<style>
  input[hidden] {
    display: none;
  }
</style>
