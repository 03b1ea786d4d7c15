<script lang="ts">
  import type { Topic } from '../../app/protocol/topics.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import TopicTimeline from '../topics/TopicTimeline.svelte';
  import type { Target } from './labels.ts';
  import type { SceneIndex } from './scene-index.ts';
  import { topicsInView, type Viewport } from './viewport.ts';

  /** The timeline of the level that the analyst is looking at: what is chosen and its parts, or else what is in view. */
  interface Props {
    sceneIndex: SceneIndex;
    /** Where the camera last came to rest. */
    rest: Viewport;
    ontopic: (topic: Topic) => void;
    onpreview: (target: Target | undefined) => void;
  }

  const { sceneIndex, rest, ontopic, onpreview }: Props = $props();
  const childrenOf = (id: number | null): number[] =>
    [...project.topics.values()].filter(({ parent }) => parent === id).map((topic) => topic.id);

  const level = $derived.by(() => {
    const chosen = project.topics.get(view.topic ?? view.cluster ?? -1);
    if (chosen) return { title: chosen.name, nodes: [chosen.id, ...childrenOf(chosen.id)] };
    const nodes = topicsInView(sceneIndex.scene, rest);
    return nodes.length > 0
      ? { title: 'Topics in view', nodes }
      : { title: 'Clusters', nodes: childrenOf(null) };
  });
</script>

<TopicTimeline
  {...level}
  onchoose={ontopic}
  onpreview={(topic) => onpreview(topic && sceneIndex.targetOf(topic.id))}
/>
