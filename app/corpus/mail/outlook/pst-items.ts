import type { PUPropertyContext, PUSubNode, RawProperty } from '@hiraokahypertools/pst-extractor';
import { SkeinError } from '../../../protocol/errors.ts';
import {
  integerOf,
  type OutlookAttachment,
  type OutlookItem,
  type Properties,
  PROPERTY,
  PROPERTY_TYPE,
} from './properties.ts';

/*
 * These use the library's nodes and not its message classes, which load every attachment, keep every
 * message of a folder in memory, and give an attached message the recipients of its parent.
 */

const ATTACHMENT_TABLE = 0x671;
const RECIPIENT_TABLE = 0x692;

export async function itemAt(node: PUSubNode): Promise<OutlookItem> {
  return {
    properties: await propertiesAt(node),
    recipients: () => rowsAt(node, RECIPIENT_TABLE),
    async attachments() {
      return Promise.all((await rowsAt(node, ATTACHMENT_TABLE)).map((row) => attachmentAt(node, row)));
    },
  };
}

async function attachmentAt(message: PUSubNode, row: Properties): Promise<OutlookAttachment> {
  const node = await message.getSubNodeOf((await integerOf(row, PROPERTY.rowId)) ?? 0);
  // Mail that is not fully downloaded lists attachments that the file does not hold.
  const properties = node ? await propertiesAt(node) : row;
  return {
    properties,
    async embedded() {
      const reference = await properties(PROPERTY.attachmentData);
      const inner = reference && (await node?.getSubNodeOf(reference.bytes.readUInt32LE(0)));
      if (!inner) throw new SkeinError('input', 'The file does not hold the attached message.');
      return itemAt(inner);
    },
  };
}

export async function propertiesAt(node: PUSubNode): Promise<Properties> {
  const { properties, resolveHeap } = await node.extractAsPropertyContext().catch(damaged);
  return lookUp(properties, resolveHeap);
}

async function rowsAt(message: PUSubNode, tableNode: number): Promise<Properties[]> {
  const node = await message.getSubNodeOf(tableNode).catch(damaged);
  if (!node) return [];
  const table = await node.extractAsTableContext().catch(damaged);
  const rows = await Promise.all(Array.from({ length: table.numRows }, (_, index) => table.getRow(index)));
  return rows.map((row) => lookUp(row, table.resolveHeap));
}

/** An integer is stored in place, as is a table's time; anything else is a reference into the heap. */
function lookUp(properties: RawProperty[], resolveHeap: PUPropertyContext['resolveHeap']): Properties {
  return async (id) => {
    const found = properties.find(({ key }) => key === id);
    if (!found) return undefined;
    const inPlace = Buffer.from(found.value);
    if (found.type === PROPERTY_TYPE.integer || inPlace.length !== 4)
      return { type: found.type, bytes: inPlace };
    const reference = inPlace.readUInt32LE(0);
    const stored = reference === 0 ? undefined : await resolveHeap(reference).catch(damaged);
    return stored && { type: found.type, bytes: Buffer.from(stored) };
  };
}

function damaged(cause: unknown): never {
  throw new SkeinError('input', 'The part of the Outlook file that holds this item is damaged or missing.', {
    cause,
  });
}
