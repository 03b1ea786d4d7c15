import type { Project } from '../project.ts';

export interface Filing {
  document: number;
  family: number;
  jurisdiction: string | null;
  priorities: string[];
}

export function listFilings(project: Project): Filing[] {
  return project
    .rows<Omit<Filing, 'priorities'> & { priorities: string }>(
      `SELECT document, coalesce(group_id, document) AS family, jurisdiction, priority_numbers AS priorities
       FROM patent_details LEFT JOIN grouping USING (document) ORDER BY document`,
    )
    .map((row) => ({ ...row, priorities: JSON.parse(row.priorities) as string[] }));
}
