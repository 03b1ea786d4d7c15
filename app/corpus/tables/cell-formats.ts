import { DAY, SERIAL_EPOCH } from './dates.ts';

/** Turns the number that a workbook stores into the text that stands for it. */
export type CellFormat = (stored: string) => string;

/** Workbooks from old Macs count days from 1904. */
const DAYS_TO_1904 = 1462;

/** The built-in formats that show a date, with the East Asian ones. */
function isBuiltInDate(id: number): boolean {
  return (id >= 14 && id <= 17) || id === 22 || (id >= 27 && id <= 31) || id === 36 || (id >= 50 && id <= 58);
}

/** A workbook stores 0.1 as 0.10000000000000001, and 12 sometimes as 12.0. */
export const plainNumber: CellFormat = (stored) => (/^-?\d+$/.test(stored) ? stored : String(Number(stored)));

export function cellFormat(id: number, code: string | undefined, from1904: boolean): CellFormat {
  // An id such as 0012 is often the number 12 in the format 0000.
  if (code && /^0{2,20}$/.test(code)) return (stored) => plainNumber(stored).padStart(code.length, '0');
  const isDate = code
    ? /[dy]/i.test(code.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|\\./g, ''))
    : isBuiltInDate(id);
  if (!isDate) return plainNumber;
  return (stored) => {
    const days = Number(stored) + (from1904 ? DAYS_TO_1904 : 0);
    const date = new Date(SERIAL_EPOCH + Math.round((days * DAY) / 1000) * 1000);
    return Number.isNaN(date.getTime()) ? stored : date.toISOString().replace('T00:00:00.000Z', '');
  };
}
