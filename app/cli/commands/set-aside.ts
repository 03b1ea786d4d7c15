import type { Command } from 'commander';
import type { ProjectService } from '../../project/service.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Filter } from '../../protocol/filter.ts';
import { conditionsOf } from '../../requests/filter.ts';
import type { RestoreResult, SetAsideResult, SetAsideRule } from '../../protocol/set-aside.ts';
import { formatCount } from '../../wording/format.ts';
import { BULK_MAIL } from '../../wording/own-names.ts';
import { withProject } from '../open-project.ts';
import { addFlags, type Flags } from '../options.ts';
import { formatTable, print } from '../output.ts';
import { readFilter, selectionFlags } from '../selecting.ts';

type SetAsideFlags = Flags & { reason: string; restore?: boolean; bulk?: boolean };

export function describeRules(rules: SetAsideRule[]): string {
  return formatTable(
    ['Set aside', 'On', 'Reason', 'Rule'],
    rules.map(({ documents, at, reason, description }) => [documents, at.slice(0, 10), reason, description]),
  );
}

function describeSetAside({ rule, setAside }: SetAsideResult): string {
  const already = rule.documents - rule.exclusive;
  return `Set aside ${formatCount(rule.documents, 'document')}${already > 0 ? `, ${formatCount(already)} of them by another rule too` : ''}. Set aside in all: ${formatCount(setAside)}.`;
}

function describeRestored({ restored, stillAside, setAside }: RestoreResult): string {
  return `Restored ${formatCount(restored, 'document')}${stillAside > 0 ? `; another rule keeps ${formatCount(stillAside)} aside` : ''}. Set aside in all: ${formatCount(setAside)}.`;
}

/** Every rule with the reason as it is written, or else in another letter case. */
async function restore(project: ProjectService, flags: SetAsideFlags): Promise<RestoreResult> {
  if (conditionsOf(await readFilter(project, flags)).length > 0)
    throw new SkeinError('usage', '--restore brings back all that has this reason, and takes no filter.');
  const rules = await project.call('setAside.rules', {});
  const wanted = flags.reason.trim();
  const exact = rules.filter(({ reason }) => reason === wanted);
  const chosen =
    exact.length > 0 ? exact : rules.filter(({ reason }) => reason.toLowerCase() === wanted.toLowerCase());
  if (chosen.length > 0) return project.call('edit.restore', { rules: chosen.map(({ id }) => id) });
  const known = [...new Set(rules.map(({ reason }) => `“${reason}”`))];
  throw new SkeinError(
    'input',
    `Nothing is set aside for the reason “${wanted}”${known.length > 0 ? `; the reasons are ${known.join(', ')}` : ''}.`,
  );
}

async function chooseDocuments(project: ProjectService, flags: SetAsideFlags): Promise<Filter> {
  const filter = await readFilter(project, flags);
  if (!flags.bulk) return filter;
  const run = await project.call('runs.get', { run: filter.run });
  const bulk = run?.clusters.find((cluster) => cluster.bulk);
  if (!bulk)
    throw new SkeinError(
      'input',
      `There is no cluster “${BULK_MAIL}”; skein cluster makes one, if there is any and you leave it the choice of clusters.`,
    );
  return { ...filter, all: [...(filter.all ?? []), { clusters: [bulk.id] }] };
}

export function addSetAside(program: Command): void {
  const command = program
    .command('set-aside')
    .description('Leave documents out of searches, new runs, training and exports, until they are restored.')
    .argument('<project>')
    .option('--reason <text>', 'Why. The report lists it. Needed, except with --bulk.')
    .option('--bulk', `Only the cluster “${BULK_MAIL}”, which is then the default reason.`)
    .option('--restore', 'Bring back what was set aside for this reason.');
  addFlags(command, selectionFlags, ['withSetAside']).action(
    async (path: string, given: Partial<SetAsideFlags>) => {
      const reason = given.reason ?? (given.bulk ? BULK_MAIL : undefined);
      if (reason === undefined) throw new SkeinError('usage', 'Say why with --reason.');
      const flags = { ...given, reason };
      if (flags.restore) {
        print(flags, await withProject(path, (project) => restore(project, flags)), describeRestored);
        return;
      }
      const result = await withProject(path, async (project) =>
        project.call('edit.setAside', { filter: await chooseDocuments(project, flags), reason }),
      );
      print(flags, result, describeSetAside);
    },
  );
}
