<script lang="ts">
  import { untrack } from 'svelte';
  import { type ImportRequest, importRequest } from '../../app/protocol/importing.ts';
  import { isInside } from '../../app/requests/importing.ts';
  import { describeParameters } from '../../app/protocol/parameters.ts';
  import { runJob } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Callout from '../ui/Callout.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import ParameterForm from '../ui/ParameterForm.svelte';
  import Section from '../ui/Section.svelte';
  import ColumnMapping from './ColumnMapping.svelte';
  import { CHOICE_NAMES, ensureProject, runImport } from './importing.ts';
  import PathList from './PathList.svelte';
  import { describeError } from '../state/problems.ts';

  const { initial, onclose }: { initial: Partial<ImportRequest>; onclose: () => void } = $props();

  const PATH_LISTS = ['inputs', 'links', 'series', 'labels'] as const;
  const parameters = new Map(
    describeParameters(importRequest).map((parameter) => [parameter.name, parameter]),
  );
  const omit = [...PATH_LISTS, 'sheet', ...parameters.keys().filter((name) => name.endsWith('Column'))];

  let request = $state.raw(untrack(() => initial));
  const hasPaths = $derived(PATH_LISTS.some((name) => request[name]?.length));
  const previews = query([], () => (hasPaths ? runJob('previewTables', request) : null));
  const change = (settings: Partial<ImportRequest>): void => void (request = { ...request, ...settings });
  /** Nothing was picked but tables that cannot be read as they are mapped. */
  const unreadable = $derived(
    hasPaths &&
      PATH_LISTS.flatMap((name) => request[name] ?? []).every((path) =>
        previews.value?.some(({ source, problem }) => source === path && problem !== undefined),
      ),
  );
  let naming = $state(false);
  let problem = $state<string>();

  function changePaths(list: (typeof PATH_LISTS)[number], paths: string[]): void {
    change({ [list]: paths });
    const named = PATH_LISTS.flatMap((name) => request[name] ?? []);
    change({ tables: request.tables?.filter(({ path }) => named.some((root) => isInside(path, root))) });
  }

  /** The dialog stays until there is a project, so that dismissing the question of its name loses nothing. */
  async function start(): Promise<void> {
    [naming, problem] = [true, undefined];
    try {
      if (!(await ensureProject(request))) return;
      void runImport(request);
      onclose();
    } catch (error) {
      problem = describeError(error);
    } finally {
      naming = false;
    }
  }
</script>

<Dialog
  title="Import"
  width={940}
  action={{ label: 'Import', disabled: !hasPaths || unreadable || naming, run: start }}
  staysOpen
  startsOnTitle
  {onclose}
>
  {#if problem}<Callout tone="error">{problem}</Callout>{/if}
  <div>
    {#each PATH_LISTS as name (name)}
      <PathList
        label={parameters.get(name)?.label ?? name}
        help={parameters.get(name)?.help ?? ''}
        paths={request[name] ?? []}
        folders={name === 'inputs'}
        onchange={(paths) => changePaths(name, paths)}
      />
    {/each}
  </div>
  {#if previews.loading && !previews.value}<p class="muted" role="status">Looking at the files…</p>{/if}
  <Answer to={previews}>
    {#snippet children(tables)}
      {#each tables as table, index (index)}
        <ColumnMapping
          {table}
          tables={request.tables}
          busy={previews.loading}
          onchange={(tables) => change({ tables })}
        />
      {:else}
        <p class="muted">
          There are no columns to choose. Mail and patents are read as they are, and each PDF, office file,
          text file or scan becomes one document.
        </p>
      {/each}
    {/snippet}
  </Answer>
  <Section title="Options">
    <ParameterForm schema={importRequest} bind:values={request} {omit} choiceNames={CHOICE_NAMES} />
  </Section>
</Dialog>
