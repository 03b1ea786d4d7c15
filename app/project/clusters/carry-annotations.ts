import type { ClusterAnnotation } from '../../protocol/annotations.ts';
import {
  readAnnotations,
  readUnplaced,
  saveAnnotations,
  type UnplacedRow,
} from '../../store/clusters/annotations.ts';
import { listMembers } from '../../store/clusters/runs.ts';
import type { Project } from '../../store/project.ts';
import { findHeirs, traceDocuments } from './heirs.ts';

export function joinAnnotations(
  first: ClusterAnnotation | undefined,
  second: ClusterAnnotation,
): ClusterAnnotation {
  const join = (field: keyof ClusterAnnotation, joint: string): string =>
    [...new Set([first?.[field], second[field]])].filter(Boolean).join(joint);
  return { name: join('name', ' + '), note: join('note', '\n\n') };
}

/** Gives a new run its own copy of every name and note of the current one. Returns how many lost their cluster by it. */
export function carryAnnotations(project: Project, current: number | undefined, run: number): number {
  const placed = new Map<number, ClusterAnnotation>();
  const unplaced: Omit<UnplacedRow, 'id' | 'run'>[] = [];
  if (current !== undefined) {
    const annotations = readAnnotations(project, current);
    const heirs = annotations.size > 0 ? findHeirs(project, current, run) : undefined;
    for (const [cluster, annotation] of annotations) {
      const heir = heirs?.get(cluster);
      if (heir === undefined)
        unplaced.push({ ...annotation, documents: listMembers(project, current, [cluster]) });
      else placed.set(heir, joinAnnotations(placed.get(heir), annotation));
    }
  }
  let lost = unplaced.length;
  for (const { name, note, documents, run: listedIn } of readUnplaced(project, current)) {
    const { heir } = traceDocuments(project, documents, run);
    if (heir === undefined || placed.has(heir)) {
      unplaced.push({ name, note, documents });
      if (listedIn === null) lost += 1;
    } else placed.set(heir, { name, note });
  }
  saveAnnotations(project, run, placed, unplaced);
  return lost;
}
