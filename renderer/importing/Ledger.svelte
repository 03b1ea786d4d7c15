<script lang="ts">
  import { Plus } from 'lucide';
  import type { InputTally } from '../../app/protocol/ledger.ts';
  import { MARKS } from '../../app/protocol/marks.ts';
  import Unread from '../attachments/Unread.svelte';
  import ReadScans from '../ocr/ReadScans.svelte';
  import EmptyProject from '../start/EmptyProject.svelte';
  import { IMPORT_MENU } from '../start/importing.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Callout from '../ui/Callout.svelte';
  import { fileName, formatNumber, plural } from '../ui/format.ts';
  import Menu from '../ui/Menu.svelte';
  import Page from '../ui/Page.svelte';
  import Section from '../ui/Section.svelte';
  import Stat from '../ui/Stat.svelte';
  import { COLUMNS, type Column, type Listing } from './columns.ts';
  import Details from './Details.svelte';
  import NextStep from './NextStep.svelte';
  import RereadDialog from './RereadDialog.svelte';
  import { sourceDialog } from './source-dialog.svelte.ts';
  import SourceActions from './SourceActions.svelte';
  import TakeOutDialog from './TakeOutDialog.svelte';

  const FIRST_NOTICES = 5;

  const summary = query(['corpus'], () => call('ledger.summary', {}));
  const skippedFiles = $derived(
    summary.value?.inputs.reduce((sum, input) => sum + input.skippedFiles, 0) ?? 0,
  );
  const importing = $derived(jobs.active('import', 'importSample', 'reread'));
  let chosen = $state.raw<{ listing: Listing; input?: string }>();
  let noticesShown = $state(FIRST_NOTICES);
  let details = $state<{ reveal: () => void }>();

  function open({ listing }: Pick<Column, 'listing'>, input?: InputTally): void {
    if (listing === 'kept') view.openInWholeProject({ input: input?.input });
    else {
      chosen = { listing, input: input?.input };
      details?.reveal();
    }
  }
</script>

{#if sourceDialog.open?.action === 'reread'}
  <RereadDialog source={sourceDialog.open.source} onclose={() => (sourceDialog.open = undefined)} />
{:else if sourceDialog.open}
  <TakeOutDialog source={sourceDialog.open.source} onclose={() => (sourceDialog.open = undefined)} />
{/if}

{#if summary.value?.inputs.length === 0 && !importing}
  <EmptyProject />
{:else}
  <Page
    title="Ledger"
    lead="Every record that was found is kept, a duplicate, excluded or failed. None is dropped in silence."
  >
    {#snippet actions()}<Menu icon={Plus} text="Import more" items={IMPORT_MENU} />{/snippet}
    <NextStep />
    <Answer to={summary}>
      {#snippet children(ledger)}
        {#if ledger.inputs.length > 0}
          <div class="row wrap">
            {#each COLUMNS as column (column.key)}
              <Stat
                label={column.title}
                value={formatNumber(ledger[column.key])}
                detail={column.meaning}
                open={() => open(column)}
              />
            {/each}
            {#if skippedFiles > 0}
              <Stat
                label="Skipped files"
                value={formatNumber(skippedFiles)}
                detail="not among the records"
                open={() => open({ listing: 'skipped' })}
              />
            {/if}
            {#if ledger.links + ledger.outsideLinks > 0}
              <Stat
                label="Links"
                value={formatNumber(ledger.links)}
                detail="{formatNumber(ledger.outsideLinks)} more lead outside"
                open={() => view.openInWholeProject({ linked: true })}
              />
            {/if}
          </div>
          {#if ledger.attachments.total > 0}<Unread tally={ledger.attachments} />{/if}
          <ReadScans />
          {#if ledger.documentsWithLabelConflicts > 0}
            <Callout tone="warning">
              Imports met conflicting labels for
              <button class="link" onclick={() => view.openInWholeProject({ labelConflict: true })}>
                {project.count(ledger.documentsWithLabelConflicts)}
              </button>. Your own labels always stand. Each conflict is listed below.
            </Callout>
          {/if}
          {#if ledger.marks.length + ledger.notices.length > 0}
            <Callout>
              {#each ledger.marks as { mark, documents } (mark)}
                <p>
                  Marked “{MARKS[mark].name}”:
                  <button class="link" onclick={() => view.openInWholeProject({ mark })}>
                    {project.count(documents)}
                  </button>
                </p>
              {/each}
              {#each ledger.notices.slice(0, noticesShown) as { source, message }, index (index)}
                <p><strong title={source}>{fileName(source)}</strong>: {message}</p>
              {/each}
              {#if ledger.notices.length > noticesShown}
                <p>
                  <button class="link" onclick={() => (noticesShown = Infinity)}>
                    Show {plural(ledger.notices.length - noticesShown, 'more note')}
                  </button>
                </p>
              {/if}
            </Callout>
          {/if}
          <Section title="By source">
            <table>
              <thead>
                <tr>
                  <th>Source</th>
                  <th>Format</th>
                  {#each COLUMNS as { title } (title)}<th class="number" style:width="11%">{title}</th>{/each}
                  <th class="number">Change</th>
                </tr>
              </thead>
              <tbody>
                {#each ledger.inputs as input (input.input)}
                  <tr>
                    <th scope="row" title={input.input}><strong>{fileName(input.input)}</strong></th>
                    <td class="muted">
                      {input.formats.join(', ')}
                      {#if input.skippedFiles > 0}
                        <button class="link" onclick={() => open({ listing: 'skipped' }, input)}>
                          {plural(input.skippedFiles, 'file')} skipped
                        </button>
                      {/if}
                    </td>
                    {#each COLUMNS as column (column.key)}
                      <td class="number muted">
                        {#if input[column.key] === 0}0{:else}
                          <button class="link" onclick={() => open(column, input)}>
                            {formatNumber(input[column.key])}
                          </button>
                        {/if}
                      </td>
                    {/each}
                    <td class="number"><SourceActions source={input.input} /></td>
                  </tr>
                {/each}
              </tbody>
            </table>
          </Section>
          <Details bind:this={details} {ledger} bind:chosen />
        {/if}
      {/snippet}
    </Answer>
  </Page>
{/if}

<style>
  p + p {
    margin-top: 6px;
  }
</style>
