import type { Command } from 'commander';
import type { ProjectService } from '../../project/service.ts';
import { type ClusterRequest, clusterRequest, type ClusterResult } from '../../protocol/clusters.ts';
import { type ExportKind, exportRequest, EXPORTS } from '../../protocol/exporting.ts';
import { type ImportRequest, importRequest } from '../../protocol/importing.ts';
import { pathsOf } from '../../requests/importing.ts';
import type { ImportResult } from '../../protocol/ledger.ts';
import { launch, withProject } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { print } from '../output.ts';
import { watchInTerminal } from '../progress.ts';
import { addTableFlag } from '../table-flags.ts';
import { expandWildcards } from '../wildcards.ts';
import { describeClusters } from './cluster.ts';
import { describeHidden } from './export.ts';
import { describeImport } from './import.ts';

const OF_OTHER_EXPORTS = Object.values<ExportKind>(EXPORTS).flatMap(({ own }) => own?.settings ?? []);

async function importAndCluster(
  project: ProjectService,
  importing: ImportRequest,
  clustering: ClusterRequest,
): Promise<ImportResult & ClusterResult> {
  const named = pathsOf(importing).length > 0;
  const { documents } = await project.call('project.overview', {});
  const work = async (): Promise<ImportResult & ClusterResult> => ({
    ...(await (named ? launch(project, 'import', importing) : launch(project, 'importSample', {}))),
    ...(await launch(project, 'cluster', clustering)),
  });
  if (!named && documents > 0) {
    // The sample must never be mixed into an analyst's own corpus.
    const held = {
      ...(await project.call('ledger.summary', {})),
      corrected: 0,
      placement: null,
      skippedFiles: [],
      labelConflicts: [],
    };
    return { ...held, ...(await launch(project, 'cluster', clustering)) };
  }
  // Only the import can show that k is too large, and the project must then be as it was.
  return documents > 0 && (clustering.k ?? 0) > documents
    ? project.atomically(work, watchInTerminal())
    : work();
}

export function addAnalyze(program: Command): void {
  const command = program
    .command('analyze')
    .description('Import, cluster and report in one go.')
    .argument(
      '[inputs...]',
      'Files and folders. With none, what the project holds, or else the built-in sample.',
    )
    .requiredOption('--out <file>', 'The report, as .html or .pdf.')
    .option('--project <file>', 'Keep the work in this project. Left out, it is held in memory only.');
  addFlags(command, clusterRequest);
  addFlags(command, exportRequest, ['what', ...OF_OTHER_EXPORTS]);
  addTableFlag(addFlags(command, importRequest, ['inputs'])).action(
    async (inputs: string[], flags: Flags & { project?: string }) => {
      const importing = readRequest(importRequest, { ...flags, inputs: expandWildcards(inputs) });
      const clustering = readRequest(clusterRequest, flags);
      // These two flags are the run's here, and not those of the input for PLANC.
      const exporting = readRequest(exportRequest, {
        ...flags,
        k: undefined,
        method: undefined,
        what: 'report',
      });
      (await import('../../project/exporting/check.ts')).checkExport(exporting);
      const result = await withProject(
        flags.project,
        async (project) => {
          const analysis = await importAndCluster(project, importing, clustering);
          const { out, hidden } = await launch(project, 'export', exporting);
          return { ...analysis, report: out, hidden };
        },
        { create: true },
      );
      print(
        flags,
        result,
        () =>
          `${describeImport(result)}\n\n${describeClusters(result)}\n\n${describeHidden(result.hidden)}Wrote ${result.report}`,
      );
    },
  );
}
