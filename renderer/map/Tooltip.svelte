<script lang="ts">
  import type { Point } from '../../app/drawing/geometry.ts';
  import { titleOf } from '../reader/describe.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { formatDate, plural } from '../ui/format.ts';
  import type { SceneIndex } from './scene-index.ts';
  import { clamp } from './camera.svelte.ts';
  import type { Target } from './labels.ts';

  /** Says what is under the pointer, and stays within the pane. */
  interface Props {
    sceneIndex: SceneIndex;
    target: Target;
    pixel: Point;
    pane: { width: number; height: number };
  }

  const { sceneIndex, target, pixel, pane }: Props = $props();
  const OFFSET = 16;

  let width = $state(0);
  let height = $state(0);
  const id = $derived(target.kind === 'document' ? target.id : null);
  const rows = query([], () => (id === null ? null : call('documents.rows', { ids: [id] })));
  const whole = (size: number): string => `${project.count(size)}${view.filtered ? ' in all' : ''}`;

  const lines = $derived.by((): string[] => {
    if (target.kind === 'link') return [target.link.title, project.count(target.link.count)];
    if (target.kind === 'cluster') {
      const keywords =
        project
          .cluster(target.id)
          ?.keywords.slice(0, 8)
          .map(({ word }) => word) ?? [];
      return [
        project.clusterName(target.id),
        whole(sceneIndex.cluster(target.id)?.size ?? 0),
        keywords.join(', '),
      ];
    }
    if (target.kind === 'subcluster') {
      const { keywords, size, cluster, topic } = sceneIndex.scene.subclusters[target.index];
      const matter = sceneIndex.matterOf(target);
      const name = topic === undefined ? keywords.join(', ') : project.topicName(topic);
      if (matter) return [project.topicName(matter.id), whole(matter.size), `Part of ${name}`];
      return [name, whole(size), `Part of ${project.clusterName(cluster)}`];
    }
    if (target.kind === 'person') {
      const { name, documents, memberships } = target.person;
      return [name, `${project.count(documents)} in ${plural(memberships.length, 'cluster')}`];
    }
    const row = rows.value?.find((each) => each.id === id);
    if (!row) return [];
    const facts = [
      row.byline,
      row.localDate === null ? '' : formatDate(row.localDate),
      row.label,
      row.isNew && 'New',
    ];
    return [titleOf(row), facts.filter(Boolean).join(' · ')];
  });
</script>

{#if lines.length > 0}
  <div
    role="tooltip"
    bind:offsetWidth={width}
    bind:offsetHeight={height}
    style:left="{clamp(pixel.x + OFFSET, 8, pane.width - width - 8)}px"
    style:top="{pixel.y + (pixel.y + OFFSET + height > pane.height ? -OFFSET - height : OFFSET)}px"
  >
    <strong>{lines[0]}</strong>
    {#each lines.slice(1) as line, index (index)}<p class="muted small">{line}</p>{/each}
  </div>
{/if}

<style>
  div {
    position: absolute;
    width: max-content;
    max-width: 290px;
    padding: 7px 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
    pointer-events: none;
  }
  strong {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
</style>
