import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { ReportChoices } from '../../protocol/exporting.ts';
import type { Project } from '../project.ts';

interface Stored {
  options: Partial<ReportChoices>;
  /** The documents of each cluster that was unticked in `run`. */
  omitted: { run: number; documents: number[][] };
}

/** Each analysis leaves out its own clusters. */
function rowName({ analysis }: Project, name: keyof Stored): string {
  return name === 'omitted' && analysis !== WHOLE_PROJECT ? `${name} ${analysis}` : name;
}

export function readReportChoices(project: Project): Partial<Stored> {
  const read = <Name extends keyof Stored>(name: Name): Stored[Name] | undefined => {
    const json = project.value<string>(
      'SELECT value FROM report_choices WHERE name = ?',
      rowName(project, name),
    );
    return json === undefined ? undefined : (JSON.parse(json) as Stored[Name]);
  };
  return { options: read('options'), omitted: read('omitted') };
}

export function saveReportChoices<Name extends keyof Stored>(
  project: Project,
  name: Name,
  value: Stored[Name],
): void {
  project.write([], () =>
    project.run('REPLACE INTO report_choices VALUES (?, ?)', rowName(project, name), JSON.stringify(value)),
  );
}
