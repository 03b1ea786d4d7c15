<script lang="ts">
  import { untrack } from 'svelte';
  import Dialog from './Dialog.svelte';
  import Field from './Field.svelte';

  interface Props {
    title: string;
    name: string;
    help: string;
    onrename: (name: string) => unknown;
    onclose: () => void;
  }

  const { title, name, help, onrename, onclose }: Props = $props();
  let typed = $state(untrack(() => name));
</script>

<Dialog {title} action={{ label: 'Save', run: () => typed !== name && onrename(typed) }} {onclose}>
  <Field label="Name" {help}>
    <input bind:value={typed} onfocus={({ currentTarget }) => currentTarget.select()} />
  </Field>
</Dialog>
