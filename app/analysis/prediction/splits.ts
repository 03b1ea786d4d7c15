import { type Random, shuffle } from '../../numeric/random.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { knownNodes, outputCount, type Split, type Targets } from './examples.ts';
import { draw } from './sampling.ts';

const VALIDATION_SHARE = 0.25;
const TEST_SHARE = 0.3;
/** More than this adds time to every epoch and little to the choice of a model. */
const MOST_VALIDATION_NODES = 2000;

interface Parts {
  kept: Int32Array;
  held: Int32Array;
}

/**
 * Holds out about `share` of the nodes. A group (a thread, a family) goes to one side whole,
 * and the last example of a class is never held out.
 */
function holdOut(
  nodes: Int32Array,
  targets: Targets,
  groups: Int32Array,
  share: number,
  random: Random,
): Parts {
  const classOf = (node: number): number => (targets.kind === 'classes' ? targets.values[node] : 0);
  const left = new Int32Array(outputCount(targets));
  for (const node of nodes) left[classOf(node)]++;

  const wanted = Math.max(1, Math.round(share * nodes.length));
  const held = new Set<number>();
  for (const members of shuffle([...Map.groupBy(nodes, (node) => groups[node]).values()], random)) {
    if (held.size >= wanted) break;
    if (members.length > 2 * (wanted - held.size)) continue;
    for (const node of members) left[classOf(node)]--;
    const isSpare = members.every((node) => left[classOf(node)] > 0);
    for (const node of members) {
      if (isSpare) held.add(node);
      else left[classOf(node)]++;
    }
  }
  return { kept: nodes.filter((node) => !held.has(node)), held: nodes.filter((node) => held.has(node)) };
}

/** For training on all that is known. */
export function validationSplit(targets: Targets, groups: Int32Array, random: Random): Split {
  const known = knownNodes(targets);
  const share = Math.min(VALIDATION_SHARE, MOST_VALIDATION_NODES / known.length);
  const { kept, held } = checked(holdOut(known, targets, groups, share, random));
  return { training: kept, validation: held };
}

/** The paper's protocol: 30% for test; of the rest, `trainingShare` for training and the remainder for validation. */
export function protocolSplit(
  targets: Targets,
  groups: Int32Array,
  trainingShare: number,
  random: Random,
): Split & { test: Int32Array } {
  const outer = checked(holdOut(knownNodes(targets), targets, groups, TEST_SHARE, random));
  const inner = checked(holdOut(outer.kept, targets, groups, 1 - trainingShare, random));
  return {
    training: inner.kept,
    validation: draw(inner.held, MOST_VALIDATION_NODES, random),
    test: outer.held,
  };
}

function checked(parts: Parts): Parts {
  if (parts.held.length > 0) return parts;
  throw new SkeinError(
    'input',
    'No labelled document can be set aside to check the model: give each label to several documents, in different threads or families.',
  );
}
