import type { workMethods } from '../../protocol/work.ts';
import { readStamps } from '../../store/work/items.ts';
import type { Handlers } from '../context.ts';
import { listConflicts, openConflicts, settleConflicts } from './conflicts.ts';

export const workHandlers: Handlers<typeof workMethods> = {
  'work.stamps': (project, { document }) => readStamps(project, document),
  'work.countConflicts': (project) => openConflicts(project).length,
  'work.conflicts': (project) => project.read(() => listConflicts(project)),
  'edit.settle': settleConflicts,
};
