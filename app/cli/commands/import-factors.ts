import type { Command } from 'commander';
import { factorsRequest } from '../../protocol/exporting.ts';
import { analysisFlags, withAnalysis } from '../analyses.ts';
import { launch } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { print } from '../output.ts';
import { describeClusters } from './cluster.ts';

export function addImportFactors(program: Command): void {
  const command = program
    .command('import-factors')
    .description('Store as a run what PLANC or another solver made of the exported matrices.')
    .argument('<project>');
  addFlags(command, analysisFlags);
  addFlags(command, factorsRequest).action(async (path: string, flags: Flags) => {
    const request = readRequest(factorsRequest, flags);
    print(
      flags,
      await withAnalysis(path, flags, (project) => launch(project, 'importFactors', request)),
      describeClusters,
    );
  });
}
