import type { Command } from 'commander';
import type { ClaimNode } from '../../../protocol/claims.ts';
import { withProject } from '../../open-project.ts';
import type { Flags } from '../../options.ts';
import { print } from '../../output.ts';

interface Listed extends Omit<ClaimNode, 'start' | 'end' | 'dependents'> {
  text: string;
  dependents: Listed[];
}

function toListed(all: string, { start, end, dependents, ...claim }: ClaimNode): Listed {
  return { ...claim, text: all.slice(start, end), dependents: dependents.map((node) => toListed(all, node)) };
}

function linesOf({ text, dependents }: Listed): string[] {
  return [text.replace(/\s+/g, ' '), ...dependents.flatMap(linesOf).map((line) => `    ${line}`)];
}

export function addClaims(program: Command): void {
  program
    .command('claims')
    .description('Print a patent’s claims as a tree, each independent claim with those that depend on it.')
    .argument('<project>')
    .argument('<id>', 'As search and exports give it.')
    .option('--description', 'Print its description too.')
    .action(async (path: string, key: string, flags: Flags) => {
      const patent = await withProject(path, async (project) => {
        const [id] = await project.call('documents.withIds', { ids: [key] });
        const document = await project.call('documents.get', { id });
        const tree = await project.call('claims.tree', { id });
        const claims = tree.map((node) => toListed(document.claims, node));
        return {
          id: document.key,
          claims,
          description: flags.description ? document.description : undefined,
        };
      });
      print(flags, patent, ({ id, claims, description }) =>
        [
          ...(claims.length > 0
            ? claims.map((claim) => linesOf(claim).join('\n'))
            : [`${id} has no claims in this project.`]),
          ...(description === undefined ? [] : [description || 'Its source gives no description.']),
        ].join('\n\n'),
      );
    });
}
