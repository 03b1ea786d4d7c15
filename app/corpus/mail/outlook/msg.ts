import { type CFolder, type Property, Reader } from '@kenjiuno/msgreader/lib/Reader.js';
import { SkeinError } from '../../../protocol/errors.ts';
import type { Message } from '../message.ts';
import { readOutlookItem } from './item.ts';
import { type OutlookItem, type Properties, PROPERTY_TYPE } from './properties.ts';

/*
 * This uses the library's container and not its message class, which loads every attachment and decodes
 * 8-bit strings before their code page is known. The layout is that of [MS-OXMSG].
 */

/** The bytes before the first entry of a list of properties. */
const LIST_START = { message: 32, attachedMessage: 24, row: 8 };
const ENTRY_BYTES = 16;
const DAMAGED = 'The MSG file is cut short or damaged.';

export async function readMsg(file: Buffer, depth = 0, anyClass = false): Promise<Message> {
  try {
    // A copy, since the library reads past the end of a view.
    const container = new Reader(new Uint8Array(file).buffer);
    refuseLoops(container, file.length);
    container.parse();
    return await readOutlookItem(itemIn(container.rootFolder(), LIST_START.message), depth, anyClass);
  } catch (cause) {
    throw new SkeinError('input', DAMAGED, { cause });
  }
}

function itemIn(folder: CFolder, start: number): OutlookItem {
  const named = (prefix: string): CFolder[] =>
    folder
      .subFolders()
      .filter(({ name }) => name.startsWith(prefix))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  return {
    properties: propertiesIn(folder, start),
    recipients: () => Promise.resolve(named('__recip_').map((row) => propertiesIn(row, LIST_START.row))),
    attachments: () =>
      Promise.resolve(
        named('__attach_').map((row) => ({
          properties: propertiesIn(row, LIST_START.row),
          embedded: () => Promise.try(attachedIn, row),
        })),
      ),
  };
}

function attachedIn(attachment: CFolder): OutlookItem {
  const inner = attachment.subFolders().find(({ name }) => name === '__substg1.0_3701000D');
  if (!inner) throw new SkeinError('input', 'The file does not hold the attached message.');
  return itemIn(inner, LIST_START.attachedMessage);
}

/** Integers and times are in the list of properties; anything longer is a stream named for its id and type. */
function propertiesIn(folder: CFolder, start: number): Properties {
  const stored = folder.readFile('__properties_version1.0');
  if (!stored) throw new SkeinError('input', DAMAGED);
  const list = Buffer.from(stored);
  const values = new Map<number, { type: number; read: () => Uint8Array }>();
  for (let at = start; at + ENTRY_BYTES <= list.length; at += ENTRY_BYTES) {
    const type = list.readUInt16LE(at);
    if (type !== PROPERTY_TYPE.integer && type !== PROPERTY_TYPE.time) continue;
    values.set(list.readUInt16LE(at + 2), { type, read: () => list.subarray(at + 8, at + ENTRY_BYTES) });
  }
  for (const { name, provider } of folder.fileNameSets()) {
    const tag = /^__substg1\.0_([0-9A-F]{4})([0-9A-F]{4})$/i.exec(name);
    if (tag) values.set(parseInt(tag[1], 16), { type: parseInt(tag[2], 16), read: provider });
  }
  return (id) => {
    const value = values.get(id);
    return Promise.try(() => value && { type: value.type, bytes: Buffer.from(value.read()) });
  };
}

interface ContainerInternals {
  getNextBlockInner: (block: number, table: number[]) => number;
  createPropertyHierarchy: (entries: Property[], parent: Property) => void;
}

/** On a damaged file the library would follow a loop of sectors or of entries until memory runs out. */
function refuseLoops(container: Reader, size: number): void {
  const internals = container as unknown as ContainerInternals;
  const { getNextBlockInner, createPropertyHierarchy } = internals;
  let stepsLeft = size / 16;
  internals.getNextBlockInner = (block, table) => {
    if (stepsLeft-- < 0) throw new Error('a loop of sectors');
    return getNextBlockInner.call(container, block, table);
  };
  internals.createPropertyHierarchy = (entries, parent) => {
    if (parent === entries[0]) {
      const links = entries.flatMap((entry) => [
        entry.previousProperty,
        entry.nextProperty,
        entry.childProperty,
      ]);
      const targets = [0, ...links.filter((index) => index !== -1)];
      if (new Set(targets).size < targets.length) throw new Error('a loop of entries');
    }
    createPropertyHierarchy.call(container, entries, parent);
  };
}
