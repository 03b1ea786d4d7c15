<script lang="ts">
  import Field from './Field.svelte';

  /** Days are written `1990-02-28`, and no day is the empty string. */
  interface Props {
    label: string;
    value: string;
    /** Hears of real days and of an emptied field, and never of anything else. */
    onchange: (day: string) => void;
    /** Why a real day will not do, as where a range would end before it starts. */
    refuse?: (day: string) => string | undefined;
    /** The field shows something other than `value`, so nothing should be done with that. */
    invalid?: boolean;
  }

  let { label, value, onchange, refuse, invalid = $bindable(false) }: Props = $props();
  const id = $props.id();
  let input: HTMLInputElement;
  /** Null for what is no day, which the browser reports as an empty field. */
  let typed = $derived<string | null>(value);
  /** A day that is still being typed draws no complaint. */
  let typing = $state(false);
  const problem = $derived(
    typed === null ? 'That day is incomplete or does not exist.' : typed === '' ? undefined : refuse?.(typed),
  );
  const shown = $derived(typing && typed === null ? undefined : problem);

  $effect(() => {
    invalid = problem !== undefined;
    input.setCustomValidity(problem ?? '');
  });

  function read(event: Event): void {
    typing = event.type !== 'blur' && !(event instanceof KeyboardEvent && event.key === 'Enter');
    // A year passes through 0001, 0019 and 0199 on its way to 1990.
    typed = input.validity.badInput || input.value.startsWith('0') ? null : input.value;
    if (typed !== null && problem === undefined && typed !== value) onchange(typed);
  }
</script>

<div>
  <Field {label}>
    <!-- No input event tells of the step from an empty field to an impossible day, or back. -->
    <input
      bind:this={input}
      type="date"
      max="9999-12-31"
      class={{ blank: typed === '' }}
      aria-invalid={shown !== undefined}
      aria-describedby={shown && id}
      {value}
      oninput={read}
      onkeyup={read}
      onblur={read}
    />
  </Field>
  {#if shown}<p {id} class="small" role="alert">{shown}</p>{/if}
</div>

<style>
  p {
    margin-top: 4px;
    color: var(--danger);
  }
  div input[aria-invalid='true'] {
    border-color: var(--danger);
  }
</style>
