<script lang="ts">
  import icon from '../../packaging/icon.svg';

  const { size }: { size: number } = $props();
</script>

<img src={icon} width={size} height={size} alt="" draggable="false" />
