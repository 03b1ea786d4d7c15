// A TIFF is a chain of directories, one for each page, and its header points at the first.

const FIRST_DIRECTORY_AT = 4;
const ENTRY_BYTES = 12;

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function isTiff(bytes: Uint8Array): boolean {
  return bytes.length >= 8 && [0x49492a00, 0x4d4d002a].includes(viewOf(bytes).getUint32(0));
}

const isLittleEndian = (bytes: Uint8Array): boolean => bytes[0] === 0x49;

/** Where each page's directory starts. */
export function listTiffPages(bytes: Uint8Array): number[] {
  const view = viewOf(bytes);
  const little = isLittleEndian(bytes);
  const starts = new Set<number>();
  let pointer = FIRST_DIRECTORY_AT;
  while (pointer + 4 <= bytes.length) {
    const start = view.getUint32(pointer, little);
    if (start === 0 || start + 2 > bytes.length || starts.has(start)) break;
    starts.add(start);
    pointer = start + 2 + view.getUint16(start, little) * ENTRY_BYTES;
  }
  return [...starts];
}

/** A copy that begins with the directory at `start`, for a decoder that reads only the first. */
export function startTiffAt(bytes: Uint8Array, start: number): Uint8Array {
  const copy = new Uint8Array(bytes);
  viewOf(copy).setUint32(FIRST_DIRECTORY_AT, start, isLittleEndian(bytes));
  return copy;
}
