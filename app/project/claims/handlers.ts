import { claimTree } from '../../corpus/claims/tree.ts';
import type { claimMethods } from '../../protocol/claims.ts';
import { readBody } from '../../store/preparation/preparation.ts';
import type { Handlers } from '../context.ts';

export const claimHandlers: Handlers<typeof claimMethods> = {
  'claims.tree': (project, { id }) => claimTree(readBody(project, id).claims),
};
