<script lang="ts">
  import type { Topic } from '../../app/protocol/topics.ts';
  import Ranking from '../search/Ranking.svelte';
  import { project } from '../state/project.svelte.ts';
  import { formatNumber } from '../ui/format.ts';
  import { ancestorsOf, finestTopics } from './tree.ts';

  /** Where the documents of a search or a filter lie. */
  const { topics, onchoose }: { topics: Topic[]; onchoose: (topic: Topic) => void } = $props();
  const bars = $derived(
    finestTopics(topics).map((topic) => ({
      label: labelOf(topic),
      value: topic.count,
      text: `${formatNumber(topic.count)} of ${formatNumber(topic.size)}`,
      open: () => onchoose(topic),
    })),
  );

  /** A sender's address alone would pass for a correspondent's. */
  function labelOf(topic: Topic): string {
    const cluster = ancestorsOf(project.topics, topic).at(0);
    return cluster && cluster.id === project.bulk ? `${cluster.name} › ${topic.name}` : topic.name;
  }
</script>

<Ranking title="Topics with most matches" {bars} />
