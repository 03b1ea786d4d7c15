<script lang="ts">
  import { X } from 'lucide';
  import type { PersonRow } from '../../app/protocol/people.ts';
  import { nameOf } from '../reader/describe.ts';
  import { edit } from '../state/edits.ts';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import PersonPicker from './PersonPicker.svelte';

  const { person, onclose }: { person: PersonRow; onclose: () => void } = $props();
  let others = $state.raw<PersonRow[]>([]);
  const people = $derived([person, ...others].map(({ id }) => id));
</script>

<Dialog
  title="Merge {nameOf(person)} with others"
  action={{ label: 'Merge', disabled: others.length === 0, run: () => edit('edit.mergePeople', { people }) }}
  {onclose}
>
  <PersonPicker
    label="Who else is the same?"
    except={people}
    onpick={(other) => (others = [...others, other])}
  />
  {#each others as other (other.id)}
    <p class="row">
      <span class="grow truncate">
        <strong>{other.name}</strong> <span class="muted">{other.address}</span>
      </span>
      <Button
        small
        kind="quiet"
        icon={X}
        label="Leave out {nameOf(other)}"
        onclick={() => (others = others.filter((kept) => kept !== other))}
      />
    </p>
  {/each}
</Dialog>
