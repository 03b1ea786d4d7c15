<script lang="ts">
  import { X } from 'lucide';
  import type { Owner } from '../../app/protocol/owners.ts';
  import PersonPicker from '../people/PersonPicker.svelte';
  import { edit } from '../state/edits.ts';
  import { view } from '../state/view.svelte.ts';
  import { call } from '../state/bridge.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';

  const { owner, onclose }: { owner: Owner; onclose: () => void } = $props();
  let typed = $state('');
  let others = $state.raw<Owner[]>([]);
  const owners = $derived([owner, ...others].map(({ id }) => id));

  async function group(): Promise<void> {
    const { id } = owner;
    if (!(await edit('edit.groupOwners', { owners, parent: typed.trim() || id }))) return;
    view.go({ person: (await call('owners.group', { id })).parent?.id ?? id });
  }
</script>

<Dialog
  title="Group {owner.name}"
  action={{ label: 'Group', disabled: others.length === 0 && typed.trim() === '', run: group }}
  {onclose}
>
  <PersonPicker
    label="Who else belongs to the group?"
    role="applicant"
    except={owners}
    onpick={(other) => (others = [...others, other])}
  />
  {#each others as other (other.id)}
    <p class="row">
      <strong class="grow truncate">{other.name}</strong>
      <Button
        small
        kind="quiet"
        icon={X}
        label="Leave out {other.name}"
        onclick={() => (others = others.filter((kept) => kept !== other))}
      />
    </p>
  {/each}
  <Field
    label="Parent"
    help="Another applicant, or a new name. Leave it empty to make {owner.name} the parent."
  >
    <input placeholder={owner.name} bind:value={typed} />
  </Field>
</Dialog>
