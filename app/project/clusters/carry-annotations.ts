import type { ClusterAnnotation } from '../../protocol/annotations.ts';
import {
  readAnnotations,
  readUnplaced,
  saveAnnotations,
  type UnplacedRow,
} from '../../store/clusters/annotations.ts';
import { listMembers } from '../../store/clusters/runs.ts';
import type { Project } from '../../store/project.ts';
import { hasTopic, listTopicMembers } from '../../store/topics/topics.ts';
import { findHeirs, matchNodes } from './heirs.ts';

export function joinAnnotations(
  first: ClusterAnnotation | undefined,
  second: ClusterAnnotation,
): ClusterAnnotation {
  const join = (field: keyof ClusterAnnotation, joint: string): string =>
    [...new Set([first?.[field], second[field]])].filter(Boolean).join(joint);
  return { name: join('name', ' + '), note: join('note', '\n\n') };
}

type Unplaced = Omit<UnplacedRow, 'id' | 'run'>;

/** Puts each on its heir in the tree. Where two have one heir, the better fit gets it. Returns the others. */
function placeInTree(
  project: Project,
  run: number,
  annotations: Unplaced[],
  placed: Map<number, ClusterAnnotation>,
): Unplaced[] {
  const left = new Set(annotations);
  const claims = annotations.flatMap((annotation) =>
    matchNodes(project, annotation.documents, run).flatMap((match) =>
      match.isHeir ? { ...match, annotation } : [],
    ),
  );
  for (const { node, annotation } of claims.sort((first, second) => second.fit - first.fit)) {
    if (placed.has(node) || !left.delete(annotation)) continue;
    placed.set(node, { name: annotation.name, note: annotation.note });
  }
  return [...left];
}

/** Gives a new run its own copy of every name and note of the current one. Returns how many lost their node by it. */
export function carryAnnotations(project: Project, current: number | undefined, run: number): number {
  const placed = new Map<number, ClusterAnnotation>();
  const others: Unplaced[] = [];
  if (current !== undefined) {
    const annotations = readAnnotations(project, current);
    const heirs = annotations.size > 0 ? findHeirs(project, current, run) : undefined;
    for (const [node, annotation] of annotations) {
      const heir = heirs?.get(node);
      if (heir !== undefined) placed.set(heir, joinAnnotations(placed.get(heir), annotation));
      else if (hasTopic(project, current, node))
        others.push({ ...annotation, documents: listTopicMembers(project, current, node) });
      else others.push({ ...annotation, documents: listMembers(project, current, [node]) });
    }
  }
  const lost = placeInTree(project, run, others, placed);
  const earlier = readUnplaced(project, current);
  const still = placeInTree(project, run, earlier, placed);
  saveAnnotations(project, run, placed, [...lost, ...still]);
  return lost.length + earlier.filter((row) => row.run === null && still.includes(row)).length;
}
