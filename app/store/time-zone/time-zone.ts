import { UTC } from '../../wording/time-zone.ts';
import type { Project } from '../project.ts';

/** The IANA zone in which the project's times are shown and its days are counted. */
export function readTimeZone(project: Project): string {
  return project.value<string>('SELECT zone FROM time_zone') ?? UTC;
}
