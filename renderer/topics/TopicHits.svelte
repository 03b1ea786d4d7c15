<script lang="ts">
  import type { Topic } from '../../app/protocol/topics.ts';
  import Ranking from '../search/Ranking.svelte';
  import { formatNumber } from '../ui/format.ts';
  import { finestTopics } from './tree.ts';

  /** Where the documents of a search or a filter lie. */
  const { topics, onchoose }: { topics: Topic[]; onchoose: (topic: Topic) => void } = $props();
  const bars = $derived(
    finestTopics(topics).map((topic) => ({
      label: topic.name,
      value: topic.count,
      text: `${formatNumber(topic.count)} of ${formatNumber(topic.size)}`,
      open: () => onchoose(topic),
    })),
  );
</script>

<Ranking title="Topics with most matches" {bars} />
