import type { Project } from '../project.ts';

export interface StoredPublication {
  document: number;
  family: number;
  priority: number | null;
  filed: number | null;
  published: number | null;
  jurisdiction: string | null;
  familySize: number | null;
  citedBy: number | null;
  /** The first four characters of each class. */
  subclasses: string[];
  cites: number[];
}

/** Every patent of the project, by document id. */
export function readPublications(project: Project): ReadonlyMap<number, StoredPublication> {
  return project.cached('publications', ['corpus'], null, () => {
    const rows = project.rows<
      Omit<StoredPublication, 'subclasses' | 'cites'> & Record<'subclasses' | 'cites', string>
    >(
      `SELECT d.id AS document, ifnull(group_id, d.id) AS family, priority_date AS priority, filing_date AS filed,
         d.date AS published, jurisdiction, family_size AS familySize, cited_by_count AS citedBy,
         (SELECT json_group_array(DISTINCT substr(symbol, 1, 4)) FROM classes WHERE document = d.id) AS subclasses,
         (SELECT json_group_array(target) FROM citations WHERE source = d.id) AS cites
       FROM documents d
       LEFT JOIN patent_details p ON p.document = d.id LEFT JOIN grouping g ON g.document = d.id
       WHERE d.kind = 'patent'`,
    );
    return new Map(
      rows.map((row) => [
        row.document,
        {
          ...row,
          subclasses: JSON.parse(row.subclasses) as string[],
          cites: JSON.parse(row.cites) as number[],
        },
      ]),
    );
  });
}
