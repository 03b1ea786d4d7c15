import { type AsnType, Constructed, fromBER, OctetString } from 'asn1js';

/** The content types of RFC 5652 and RFC 5083, as they are encoded at the start of the file. */
const SIGNED = Buffer.from('06092a864886f70d010702', 'hex');
const ENCRYPTED = ['06092a864886f70d010703', '06092a864886f70d010706', '060b2a864886f70d0109100117'];

/** The MIME entity inside an opaque signature, which is not verified. Nothing for certificates alone. */
export function openSmime(bytes: Buffer): Buffer | 'encrypted' | undefined {
  const head = bytes.subarray(0, 24);
  if (ENCRYPTED.some((type) => head.includes(type, 0, 'hex'))) return 'encrypted';
  if (!head.includes(SIGNED)) throw new Error('neither signed nor encrypted');
  const { offset, result } = fromBER(bytes, {
    parseEmbedded: false,
    maxContentLength: bytes.length,
    maxNodes: 10_000 + (bytes.length >> 8),
  });
  if (offset < 0) throw new Error(result.error);
  // ContentInfo.content, SignedData, encapContentInfo, eContent
  const content = [1, 0, 2, 1].reduce<AsnType | undefined>((node, at) => childrenOf(node).at(at), result);
  return content && Buffer.concat(octetsOf(content));
}

function childrenOf(node: AsnType | undefined): AsnType[] {
  return node instanceof Constructed || node instanceof OctetString ? node.valueBlock.value : [];
}

/** A program that signs as it sends writes the content in pieces. */
function octetsOf(node: AsnType): Uint8Array[] {
  return node instanceof OctetString && !node.idBlock.isConstructed
    ? [node.valueBlock.valueHexView]
    : childrenOf(node).flatMap(octetsOf);
}
