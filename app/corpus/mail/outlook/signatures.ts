const PROPERTY_STREAM = Buffer.from('__substg1.0_', 'utf16le');

/** The container of MSG files, and also of Office documents from before 2007. */
export function isCompoundFile(head: Buffer): boolean {
  return head.length >= 512 && head.readUInt32BE(0) === 0xd0cf11e0;
}

export function isMsg(bytes: Buffer): boolean {
  return isCompoundFile(bytes) && bytes.includes(PROPERTY_STREAM);
}

export function pstFormat(head: Buffer): string | undefined {
  if (head.length < 12 || head.readUInt32BE(0) !== 0x2142444e) return undefined;
  return head.toString('latin1', 8, 10) === 'SO' ? 'Outlook OST' : 'Outlook PST';
}
