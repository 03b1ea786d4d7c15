<script lang="ts">
  import { type ClusterRequest, clusterRequest } from '../../app/protocol/clusters.ts';
  import { project } from '../state/project.svelte.ts';
  import Dialog from '../ui/Dialog.svelte';
  import ParameterForm from '../ui/ParameterForm.svelte';
  import Balance from './Balance.svelte';
  import { CHOICE_NAMES } from '../../app/protocol/cluster-choices.ts';
  import { findClusters } from './steering.ts';

  const EVEN = clusterRequest.parse({}).balance;

  const { onclose }: { onclose: () => void } = $props();
  let request = $state.raw<Partial<ClusterRequest>>(project.run?.request ?? {});
</script>

<Dialog
  title="Find clusters"
  width={580}
  action={{ label: 'Run', run: () => findClusters(request) }}
  {onclose}
>
  <p class="muted">Your names, notes and labels carry over, and earlier runs are kept.</p>
  <Balance bind:balance={() => request.balance ?? EVEN, (balance) => (request = { ...request, balance })} />
  <ParameterForm
    schema={clusterRequest}
    bind:values={request}
    omit={['balance']}
    choiceNames={CHOICE_NAMES}
  />
</Dialog>
