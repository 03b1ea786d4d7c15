import { SkeinError } from '../../protocol/errors.ts';
import type { WorkJobs } from '../../protocol/work.ts';
import { readReviewer, saveReviewer } from '../../store/history/stamp.ts';
import type { Job } from '../context.ts';
import { isWorkFile, readWorkFile } from './file.ts';
import { mergeWork } from './merge.ts';

export const reviewer: Job<WorkJobs, 'reviewer'> = ({ project }, { name }) => {
  if (name !== undefined) saveReviewer(name.replace(/[\s\p{Cc}]+/gu, ' '));
  return Promise.resolve({ reviewer: readReviewer(project) });
};

export async function areWorkFiles(inputs: string[]): Promise<boolean> {
  const found: string[] = [];
  for (const path of inputs) if (await isWorkFile(path)) found.push(path);
  if (found.length > 0 && found.length < inputs.length)
    throw new SkeinError(
      'usage',
      `${found[0]} is a reviewer’s work: import the sources first, and then it by itself.`,
    );
  return found.length > 0;
}

export const recogniseWork: Job<WorkJobs, 'recogniseWork'> = (_, { inputs }) => areWorkFiles(inputs);

export const importWork: Job<WorkJobs, 'importWork'> = async ({ project }, { inputs }) =>
  mergeWork(project, await Promise.all(inputs.map(readWorkFile)));
