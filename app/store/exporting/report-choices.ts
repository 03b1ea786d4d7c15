import type { ReportChoices } from '../../protocol/exporting.ts';
import type { Project } from '../project.ts';

interface Stored {
  options: Partial<ReportChoices>;
  /** The documents of each cluster that was unticked in `run`. */
  omitted: { run: number; documents: number[][] };
}

export function readReportChoices(project: Project): Partial<Stored> {
  const rows = project.rows<{ name: string; value: string }>('SELECT name, value FROM report_choices');
  return Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value) as unknown]));
}

export function saveReportChoices<Name extends keyof Stored>(
  project: Project,
  name: Name,
  value: Stored[Name],
): void {
  project.write([], () =>
    project.run('REPLACE INTO report_choices VALUES (?, ?)', name, JSON.stringify(value)),
  );
}
