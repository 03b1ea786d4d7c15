<script lang="ts">
  import { CircleAlert } from 'lucide';
  import { messageOf } from '../../app/protocol/errors.ts';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';

  const { error, retry = () => location.reload() }: { error: unknown; retry?: () => void } = $props();
</script>

<Empty icon={CircleAlert} title="This cannot be shown" text="{messageOf(error)} Your work is saved.">
  <Button onclick={retry}>Try again</Button>
</Empty>
