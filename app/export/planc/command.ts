import { PLANC_FILES, type PlancManifest } from '../../protocol/planc.ts';
import { shellLine } from '../../wording/shell.ts';

/** PLANC's numbers for them. */
const ALGORITHMS = { hals: 1, pivoting: 2 };
/** PLANC has no rule for stopping. */
const ITERATIONS = 100;

const round = (weight: number): number => Number(weight.toPrecision(7));

/**
 * To be run in the folder. Names are relative, since the folder is usually copied to a cluster, and since MPI takes
 * a colon in a path for the name of a file system.
 */
export function plancCommand({
  k,
  terms,
  documents,
  grid,
  weights,
}: Pick<PlancManifest, 'k' | 'terms' | 'documents' | 'grid' | 'weights'>): string {
  const program = weights
    ? [
        ...['spsp_distjointnmf', '-a', ALGORITHMS.pivoting, '-c', PLANC_FILES.links, '--mat_type', '0 0'],
        ...[
          '--alpha',
          round(weights.alpha / weights.scale ** 2),
          '--beta',
          round(weights.beta / weights.scale),
        ],
      ]
    : ['sparse_distnmf', '-a', ALGORITHMS.hals];
  return [
    // PLANC takes a missing piece for zeros, and a cut one for whole.
    ['sha256sum', '--quiet', '-c', PLANC_FILES.checksums],
    // It writes over earlier factors without shortening them.
    ['rm', '-f', `${PLANC_FILES.factors}_W`, `${PLANC_FILES.factors}_H`],
    [
      // Otherwise every rank starts a thread for every core.
      ...['mpirun', '-np', grid[0] * grid[1], 'env', 'OMP_NUM_THREADS=1', ...program],
      ...['-i', PLANC_FILES.text, '--unpartitioned', 0, '-d', `${terms} ${documents}`, '-p', grid.join(' ')],
      ...['-k', k, '-t', ITERATIONS, '-e', 1, '-o', PLANC_FILES.factors],
    ],
  ]
    .map(shellLine)
    .join(' && ');
}
