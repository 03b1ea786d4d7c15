<script lang="ts">
  import { Ellipsis, FileMinus, RefreshCw } from 'lucide';
  import { jobs } from '../state/jobs.svelte.ts';
  import { fileName } from '../ui/format.ts';
  import Menu from '../ui/Menu.svelte';
  import { sourceDialog } from './source-dialog.svelte.ts';

  const { source }: { source: string } = $props();
  const disabled = $derived(jobs.active('import', 'importSample', 'reread', 'takeOut') !== undefined);
</script>

<Menu
  small
  kind="quiet"
  icon={Ellipsis}
  label="Change {fileName(source)}"
  items={[
    {
      label: 'Read again…',
      icon: RefreshCw,
      disabled,
      run: () => (sourceDialog.open = { source, action: 'reread' }),
    },
    {
      label: 'Take out…',
      icon: FileMinus,
      disabled,
      danger: true,
      run: () => (sourceDialog.open = { source, action: 'takeOut' }),
    },
  ]}
/>
