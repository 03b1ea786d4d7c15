import type { MarkCount } from '../../protocol/marks.ts';
import type { Project } from '../project.ts';

export function countMarks(project: Project): MarkCount[] {
  return project.rows('SELECT mark, count(*) AS documents FROM marks GROUP BY mark ORDER BY mark');
}
