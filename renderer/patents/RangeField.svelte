<script lang="ts">
  import { type CountFact, DATE_FACTS, type DateFact, isOneOf } from '../../app/protocol/patent-facts.ts';
  import { adviceFor, leafOf, typedRange } from '../../app/query/fact-fields.ts';
  import { FACT_NAMES } from '../../app/wording/patent-facts.ts';
  import { view } from '../state/view.svelte.ts';
  import Field from '../ui/Field.svelte';

  const { fact }: { fact: DateFact | CountFact } = $props();
  const id = $props.id();
  let typed = $derived(typedRange(view.filter, fact));
  const isWrong = $derived(typed !== '' && !leafOf(fact, typed));

  function change(text: string): void {
    typed = text.trim();
    if (!isWrong) view.narrow(leafOf(fact, typed) ?? { [fact]: undefined });
  }
</script>

<div>
  <Field label={FACT_NAMES[fact].title}>
    <input
      placeholder={isOneOf(DATE_FACTS, fact) ? 'Such as 2010..2015' : 'Such as 5..20 or >5'}
      value={typed}
      aria-invalid={isWrong}
      aria-describedby={isWrong ? id : undefined}
      onchange={({ currentTarget }) => change(currentTarget.value)}
    />
  </Field>
  {#if isWrong}<p {id} class="small" role="alert">Not applied. {adviceFor(fact)}.</p>{/if}
</div>

<style>
  p {
    margin-top: 4px;
    color: var(--danger);
  }
</style>
