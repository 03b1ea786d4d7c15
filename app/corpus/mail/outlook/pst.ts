import { openPst, type PUNode } from '@hiraokahypertools/pst-extractor';
import { SkeinError } from '../../../protocol/errors.ts';
import type { Origin } from '../../../protocol/records.ts';
import type { Content } from '../../sources/content.ts';
import { type RandomAccess, randomAccess } from '../../sources/random-access.ts';
import { entriesOf } from '../entries.ts';
import type { Parsed } from '../items.ts';
import { custodianOfStore } from '../mailbox.ts';
import { readOutlookItem } from './item.ts';
import { itemAt, propertiesAt } from './pst-items.ts';
import { encodingsOf, integerOf, PROPERTY, textOf } from './properties.ts';

/** Node ids and the kinds in their low five bits, from [MS-PST] 2.4. Search folders are another kind. */
const STORE_NODE = 0x21;
const ROOT_NODE = 0x122;
const FOLDER_KIND = 0x02;
const MESSAGE_KIND = 0x04;

/** A stated count above this is itself the damage. */
const MOST_MISSING = 1_000_000;

interface Walk {
  source: string;
  custodian?: string;
  /** The folder that Outlook shows as the top of the mailbox. */
  topNode?: number;
  /** Messages so far by folder path, which two folders can share. */
  counts: Map<string, number>;
  visited: Set<number>;
}

export async function* readPst(content: Content): AsyncIterable<Parsed> {
  const file = await randomAccess(content, 'A PST');
  try {
    const { root, topNode } = await openStore(file, content.head);
    const shortfall = describeShortfall(content.head, file.size);
    if (shortfall) yield { type: 'notice', source: content.path, message: shortfall };
    const custodian = custodianOfStore(content.trail);
    yield* readFolder(root, [], {
      source: content.path,
      custodian,
      topNode,
      counts: new Map(),
      visited: new Set(),
    });
  } finally {
    file.close();
  }
}

async function openStore(file: RandomAccess, head: Buffer): Promise<{ root: PUNode; topNode?: number }> {
  try {
    const pst = await openPst({
      readFile: (buffer, offset, length, position) =>
        Promise.resolve(file.read(new Uint8Array(buffer, offset, length), position)),
      close: () => Promise.resolve(),
    });
    const root = await pst.requestAccessToUserNode(ROOT_NODE);
    const store = await pst.requestAccessToUserNode(STORE_NODE);
    if (!root || !store) throw new Error('no root folder');
    const top = await (await propertiesAt(await store.getSubNode()))(PROPERTY.topFolder);
    return { root, topNode: top?.bytes.length === 24 ? top.bytes.readUInt32LE(20) : undefined };
  } catch (cause) {
    throw new SkeinError('input', describeShortfall(head, file.size) ?? describeDamage(head), { cause });
  }
}

/** Outlook 97 to 2002 wrote 32-bit offsets. */
function isAnsi(head: Buffer): boolean {
  return head.readUInt16LE(10) < 21;
}

/** Undefined where the file is as long as its header says. */
function describeShortfall(head: Buffer, size: number): string | undefined {
  if (head.length < 1024) return 'The Outlook file is cut short.';
  const stated = isAnsi(head) ? head.readUInt32LE(168) : Number(head.readBigUInt64LE(184));
  return size < stated ? `The Outlook file is cut short: it has ${size} of its ${stated} bytes.` : undefined;
}

function describeDamage(head: Buffer): string {
  return head[isAnsi(head) ? 461 : 513] > 1
    ? 'The Outlook file uses high encryption; export it again from Outlook.'
    : "The Outlook file's index is damaged; repair a copy with Outlook's Inbox Repair Tool.";
}

/** Goes by the index of nodes and not by the folder's table of contents, which can be incomplete. */
async function* readFolder(node: PUNode, parents: string[], walk: Walk): AsyncIterable<Parsed> {
  walk.visited.add(node.nodeId);
  const children = (await node.getChildren()).sort((a, b) => a.nodeId - b.nodeId);
  const messages = children.filter(({ nodeId }) => (nodeId & 0x1f) === MESSAGE_KIND);
  const { name, statedCount } = await describeFolder(node, await encodingOfFirst(messages));
  const isTop = node.nodeId === ROOT_NODE || node.nodeId === walk.topNode || name === 'IPM_SUBTREE';
  const path = isTop ? [] : [...parents, name];
  for (const message of messages) {
    yield* await entriesOf(
      async () => readOutlookItem(await itemAt(await message.getSubNode())),
      nextOrigin(path, walk),
    );
  }
  yield* reconcile(path, statedCount, messages.length, walk);
  for (const child of children) {
    if ((child.nodeId & 0x1f) === FOLDER_KIND && !walk.visited.has(child.nodeId))
      yield* readFolder(child, path, walk);
  }
}

/** A file of Outlook 97 to 2002 does not say how its folders' names are encoded, but its messages do. */
async function encodingOfFirst(messages: PUNode[]): Promise<string | undefined> {
  const first = await messages
    .at(0)
    ?.getSubNode()
    .then(propertiesAt)
    .catch(() => undefined);
  return first && (await encodingsOf(first)).strings;
}

/** A folder whose own record is damaged still has its messages. */
async function describeFolder(
  node: PUNode,
  encoding?: string,
): Promise<{ name: string; statedCount?: number }> {
  try {
    const properties = await propertiesAt(await node.getSubNode());
    const name = await textOf(properties, PROPERTY.displayName, encoding);
    return { name, statedCount: await integerOf(properties, PROPERTY.contentCount) };
  } catch {
    return { name: `damaged folder ${node.nodeId}` };
  }
}

function* reconcile(path: string[], stated: number | undefined, found: number, walk: Walk): Iterable<Parsed> {
  if (stated === undefined || stated === found) return;
  const message = `The folder "${path.join('/')}" says that it has ${stated} items, and the file holds ${found}.`;
  yield { type: 'notice', source: walk.source, message };
  if (stated - found > MOST_MISSING) return;
  for (let count = found; count < stated; count++) {
    yield {
      type: 'failed',
      origin: nextOrigin(path, walk),
      reason: 'Its folder counts it, but the file does not hold it.',
    };
  }
}

function nextOrigin(path: string[], { source, custodian, counts }: Walk): Origin {
  const folder = path.join('/');
  const count = (counts.get(folder) ?? 0) + 1;
  counts.set(folder, count);
  return {
    source,
    position: [...path, `message ${count}`].join('/'),
    custodian,
    folder: folder || undefined,
  };
}
