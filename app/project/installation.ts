import { totalmem } from 'node:os';
import { describeBackend, numericBackend } from '../numeric/backend.ts';
import type { Installation } from '../protocol/installation.ts';
import { sqliteVersion } from '../store/documents/overview.ts';
import type { JobContext } from './context.ts';
import { VERSION } from './version.ts';

export function describeInstallation({ project }: JobContext): Promise<Installation> {
  return Promise.resolve({
    version: VERSION,
    platform: `${process.platform} ${process.arch}`,
    node: process.versions.node,
    sqlite: sqliteVersion(project),
    memoryBytes: totalmem(),
    kernels: describeBackend(),
    threads: numericBackend().threads,
  });
}
