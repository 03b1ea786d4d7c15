import { claimTree } from '../../corpus/claims/tree.ts';
import type { claimMethods } from '../../protocol/claims.ts';
import { readDescription } from '../../store/patents/details.ts';
import { readBody } from '../../store/preparation/preparation.ts';
import type { Handlers } from '../context.ts';

export const claimHandlers: Handlers<typeof claimMethods> = {
  'claims.of': (project, { id }) => ({
    tree: claimTree(readBody(project, id).claims),
    description: readDescription(project, id),
  }),
};
