<script lang="ts">
  import { Download, Table, Upload } from 'lucide';
  import { WHOLE_PROJECT } from '../../app/protocol/analyses.ts';
  import { describeAppliedList } from '../../app/wording/owners.ts';
  import { save } from '../exporting/save.ts';
  import { call, runJob } from '../state/bridge.svelte.ts';
  import { attempt, notices } from '../state/notices.svelte.ts';
  import Menu from '../ui/Menu.svelte';

  const filter = { analysis: WHOLE_PROJECT, run: undefined, withSetAside: true };

  async function use(): Promise<void> {
    const textFile = (await attempt(call('shell.pick', { what: 'files' })))?.at(0);
    const applied = textFile && (await attempt(runJob('applyOwnerList', { textFile })));
    if (applied) notices.tell(describeAppliedList(applied));
  }
</script>

<Menu
  small
  icon={Table}
  text="List of owners"
  items={[
    { label: 'Save the list…', icon: Download, run: () => save('owners', 'csv', { filter }) },
    { label: 'Use a saved list…', icon: Upload, run: use },
  ]}
/>
