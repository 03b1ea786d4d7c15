import type { Command } from 'commander';
import { z } from 'zod';
import type { Organisation } from '../../protocol/ties.ts';
import { withProject } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { print } from '../output.ts';

const names = (label: string, help: string): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).default([]).meta({ label, help });

const domainFlags = z.object({
  inside: names('Inside', 'Confirm this domain, with its subdomains, as inside the organisation.'),
  notInside: names('Not inside', 'Take that back.'),
  counsel: names('Counsel', 'Name a firm’s domain, or the person with this address, as counsel.'),
  notCounsel: names('Not counsel', 'Take that back.'),
});

function describeOrganisation({ inside, proposed, counselDomains, counselPeople }: Organisation): string {
  const counsel = [...counselDomains, ...counselPeople.map(({ written }) => written)];
  return [
    `Inside: ${inside.join(', ') || 'none confirmed'}`,
    proposed.length > 0 && `Proposed: ${proposed.join(', ')}. Confirm each with --inside DOMAIN.`,
    `Counsel: ${counsel.join(', ') || 'none named'}`,
  ]
    .filter(Boolean)
    .join('\n');
}

export function addDomains(program: Command): void {
  const command = program
    .command('domains')
    .description('List or change which domains are inside the organisation, and who is counsel.')
    .argument('<project>');
  addFlags(command, domainFlags).action(async (path: string, flags: Flags) => {
    const request = readRequest(domainFlags, flags);
    const result = await withProject(path, async (project) => {
      if (Object.values(request).flat().length > 0) await project.call('edit.organisation', request);
      return project.call('ties.organisation', {});
    });
    print(flags, result, describeOrganisation);
  });
}
