/** A publication number, the same however an office or a database spells it. */
export interface Publication {
  office: string;
  /** Without leading zeros, and with a series prefix such as the D of a design patent. */
  number: string;
  /** Empty where the spelling has none. */
  kind: string;
}

const OFFICES = new Set(
  `AP AR AT AU BE BG BR CA CH CL CN CO CS CU CY CZ DD DE DK EA EE EG EP ES FI FR GB GR HK HR HU ID IE IL IN IS
   IT JP KR LT LU LV MA MC MD MX MY NL NO NZ OA PE PH PL PT RO RS RU SA SE SG SI SK SU TH TR TW UA US UY VN WO
   YU ZA`.split(/\s+/),
);

const SPELLING = /^([A-Z]{2})(RE|PP|PI|MU|[DHIMSTX])?(\d{3,14})([A-Z]\d?)?$/;

/** Reads `US 2005/0058573 A1`, `US-5828812-A`, `USD0519335S`, `WO 99/12345` and the like. */
export function parsePublication(text: string): Publication | undefined {
  const match = SPELLING.exec(text.replace(/[\s,./_-]/g, '').toUpperCase());
  if (!match || !OFFICES.has(match[1])) return undefined;
  const [, office, series = '', digits, kind = ''] = match;
  return { office, number: series + fullNumber(office, digits), kind };
}

function fullNumber(office: string, digits: string): string {
  // The EPO's databases drop a zero after the year of a US application.
  if (office === 'US' && digits.length === 10 && digits.startsWith('20')) {
    return `${digits.slice(0, 4)}0${digits.slice(4)}`;
  }
  if (office === 'WO' && digits.length >= 7) {
    // WIPO wrote two-digit years from 1978 to 2003, and five-digit serials until 2002.
    const dated = digits.length > 8 ? digits : (digits >= '78' ? '19' : '20') + digits;
    return dated.slice(0, 4) + dated.slice(4).padStart(6, '0');
  }
  return digits.replace(/^0+(?=\d)/, '');
}

/** One spelling for a number that comes in parts. Some files repeat the office in the number. */
export function publicationId(office: string, number: string, kind: string): string {
  const spelt = number.startsWith(office) ? number : office + number;
  const publication = parsePublication(spelt);
  return (publication ? publication.office + publication.number : spelt.replace(/\s/g, '')) + kind;
}

/** Shared by the records of one publication in different exports. A US number is unique without its kind. */
export function publicationFingerprint(id: string): string {
  const publication = parsePublication(id);
  if (!publication) return `patent:${id}`;
  const { office, number, kind } = publication;
  return `patent:${office}${number}${office === 'US' ? '' : kind}`;
}
