import { loadArrays, loadStructure, saveArrays, saveStructure } from '../arrays.ts';
import type { Project } from '../project.ts';

/** They are large, so only the latest are kept. A removal deletes them. */
const FEATURES = 'review features';
const STAMP = 'review features stamp';

export function saveFeatures(project: Project, stamp: string, features: unknown): void {
  project.write([], () => {
    saveStructure(project, FEATURES, features);
    saveArrays(project, STAMP, { stamp: [stamp] });
  });
}

export function hasFeatures(project: Project, stamp: string): boolean {
  return loadArrays<{ stamp: string[] }>(project, STAMP)?.stamp[0] === stamp;
}

export function loadFeatures(project: Project, stamp: string): unknown {
  return project.read(() => (hasFeatures(project, stamp) ? loadStructure(project, FEATURES) : undefined));
}
