<script lang="ts">
  import {
    type ImportRequest,
    importRequest,
    NO_COLUMN,
    type TablePreview,
    type TableSettings,
  } from '../../app/protocol/importing.ts';
  import { describeParameters } from '../../app/protocol/parameters.ts';
  import Callout from '../ui/Callout.svelte';
  import Field from '../ui/Field.svelte';
  import { fileName } from '../ui/format.ts';
  import Section from '../ui/Section.svelte';
  import { CHOICE_NAMES } from './importing.ts';

  interface Props {
    table: TablePreview;
    tables: ImportRequest['tables'];
    /** A newer preview is on its way. */
    busy: boolean;
    onchange: (tables: ImportRequest['tables']) => void;
  }

  const SHOWN_ROWS = 4;
  const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;

  const { table, tables = [], busy, onchange }: Props = $props();
  const parameters = new Map(
    describeParameters(importRequest).map((parameter) => [parameter.name, parameter]),
  );
  const settings = $derived<TableSettings>(
    tables.find(({ path }) => path === table.source) ?? table.settings,
  );
  const asksDateOrder = $derived(
    settings.dateOrder !== undefined || table.problem?.settings?.some(({ name }) => name === 'dateOrder'),
  );

  function choose(option: keyof TableSettings, value: string): void {
    const others = tables.filter(({ path }) => path !== table.source);
    onchange([...others, { ...settings, [option]: value || undefined, path: table.source }]);
  }

  const roleOf = (option: string): string => parameters.get(option)?.label.replace(' column', '') ?? option;
  const rolesOf = (column: string): string[] =>
    table.options.filter((option) => table.mapping[option] === column).map(roleOf);
</script>

{#snippet choice(option: keyof TableSettings, label: string, choices: string[], found?: string)}
  {const chosen = $derived(settings[option] ?? '')}
  <Field {label}>
    <select bind:value={() => chosen, (value) => choose(option, value)}>
      <option value="">{found === undefined || chosen ? 'Not chosen' : `${found} (found)`}</option>
      {#if option !== 'sheet' && !choices.includes(NO_COLUMN)}<option value={NO_COLUMN}>None</option>{/if}
      {#if ![...choices, '', NO_COLUMN].includes(chosen)}<option value={chosen}>
          {found ?? chosen}
        </option>{/if}
      {#each choices as name, index (index)}<option value={name}>{name}</option>{/each}
    </select>
  </Field>
{/snippet}

<Section
  title={fileName(table.source)}
  hint={table.kind ? `${table.format}, read as ${table.kind}` : table.format}
>
  {#if table.problem !== undefined}<Callout tone="warning">{table.problem.message}</Callout>{/if}
  {#if table.isOneDocument}
    <p class="muted">
      The whole file will be one document. To make a document of each row, choose its text column.
    </p>
  {/if}
  <div class="choices">
    {#if table.sheets.length > 1}{@render choice('sheet', 'Sheet', table.sheets)}{/if}
    {#if asksDateOrder}
      <Field label="Date order">
        <select bind:value={() => settings.dateOrder ?? '', (value) => choose('dateOrder', value)}>
          <option value="">Not chosen</option>
          {#each DATE_ORDERS as order (order)}<option value={order}>{CHOICE_NAMES[order]}</option>{/each}
        </select>
      </Field>
    {/if}
    {#each table.options as option (option)}
      {@render choice(option, roleOf(option), table.columns, table.mapping[option])}
    {/each}
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls sideways) -->
  <div
    class="preview small"
    role="region"
    aria-label="First rows of {fileName(table.source)}"
    aria-busy={busy}
    tabindex="0"
  >
    <table>
      <thead>
        <tr>
          {#each table.columns as column, index (index)}
            <th>
              {column}
              {#each rolesOf(column) as role (role)}<span class="tag">{role}</span>{/each}
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each table.rows.slice(0, SHOWN_ROWS) as cells, row (row)}
          <tr>
            {#each cells as cell, index (index)}<td class="truncate">{cell}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
</Section>

<style>
  .choices {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(156px, 1fr));
    gap: 10px;
  }
  .preview {
    overflow-x: auto;
    border: 1px solid var(--line);
    border-radius: 8px;
  }
  .preview :is(th, td) {
    max-width: 280px;
    padding: 5px 10px;
  }
  th {
    background: var(--sunken);
  }
  tr:last-child td {
    border: 0;
  }
  .tag {
    margin-left: 4px;
    border-color: var(--accent);
    color: var(--accent);
  }
</style>
