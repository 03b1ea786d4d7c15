import { z } from 'zod';
import type { Problem } from './errors.ts';

const paths = z.array(z.string().min(1));
const year = z.number().int().min(1790).max(9999);

function column(label: string, help: string, advanced = false): z.ZodOptional<z.ZodString> {
  return z.string().min(1).optional().meta({ label, help, advanced });
}

function isEncoding(name: string): boolean {
  try {
    return new TextDecoder(name).encoding !== '';
  } catch {
    return false;
  }
}

const sharedRequest = z.object({
  inputs: paths.default([]).meta({
    label: 'Files and folders',
    help: 'Mail, patents or tables of documents, also inside archives.',
  }),
  links: paths.default([]).meta({
    label: 'Links',
    help: 'An edge list of source,target and an optional weight: the source cites the target.',
  }),
  series: paths.default([]).meta({
    label: 'Series',
    help: 'A table of id,step,value.',
  }),
  labels: paths.default([]).meta({
    label: 'Labels',
    help: 'A table of id,label.',
  }),
  labelFrom: z.enum(['folder']).optional().meta({
    label: 'Label from',
    help: 'Label each document with the name of the folder that it is in.',
  }),

  idColumn: column('Id column', 'The column that identifies a row, by name or number.'),
  titleColumn: column('Title column', 'The column that holds the title.'),
  textColumn: column('Text column', 'The column that holds the text.'),
  labelColumn: column('Label column', 'The column that holds a known class.'),
  dateColumn: column('Date column', 'The column that holds the date.'),
  fromColumn: column('From column', 'In a table of mail, the sender.', true),
  toColumn: column('To column', 'In a table of mail, the recipients.', true),
  ccColumn: column('Cc column', 'In a table of mail, those in copy.', true),
  bccColumn: column('Bcc column', 'In a table of mail, those in blind copy.', true),
  authorsColumn: column('Authors column', 'The column that lists the authors.', true),
  citesColumn: column('Citations column', 'The column that lists the ids that a row cites.', true),
  sourceColumn: column('Source column', 'In a table of links, the citing id.', true),
  targetColumn: column('Target column', 'In a table of links, the cited id.', true),
  weightColumn: column('Weight column', 'In a table of links, the strength of a link.', true),
  stepColumn: column('Step column', 'In a table of series, the step or date.', true),
  valueColumn: column('Value column', 'In a table of series, the measured value.', true),
  timeColumn: column('Time column', 'In a load file, the time that goes with the date.', true),
  custodianColumn: column('Custodian column', 'In a load file, whose document it is.', true),
  firstOfFamilyColumn: column('Family column', 'In a load file, the first number of a row’s family.', true),
  textPathColumn: column('Text file column', 'In a load file, the path of a row’s text.', true),
  nativePathColumn: column('Native file column', 'In a load file, the path of a row’s original.', true),

  sheet: z.string().min(1).optional().meta({
    label: 'Sheet',
    help: 'Read only this sheet of a workbook, by its name.',
    advanced: true,
  }),
  dateOrder: z.enum(['dmy', 'mdy', 'ymd']).optional().meta({
    label: 'Date order',
    help: 'How to read a date such as 01/02/2024 when the table does not show it.',
    advanced: true,
  }),
  timeZone: z.string().min(1).optional().meta({
    label: 'Time zone',
    help: 'The zone of a load file’s times where it does not say, such as America/Chicago.',
    advanced: true,
  }),
  decimal: z.enum(['point', 'comma']).optional().meta({
    label: 'Decimal mark',
    help: 'How to read a number such as 1,234 when the table does not show it.',
    advanced: true,
  }),
  encoding: z.string().refine(isEncoding, 'There is no such encoding.').optional().meta({
    label: 'Encoding',
    help: 'The encoding of the tables, such as windows-1252 or shift_jis.',
    advanced: true,
  }),

  cpc: z.array(z.string().min(1)).default([]).meta({
    label: 'Patent classes',
    help: 'Keep only patents in these CPC or IPC classes, such as A61B or G06N3/08.',
  }),
  fromYear: year.optional().meta({
    label: 'From year',
    help: 'Keep only patents published in this year or later.',
  }),
  toYear: year.optional().meta({
    label: 'To year',
    help: 'Keep only patents published in this year or earlier.',
  }),
});

/** As a column's name: the table has no such column, whatever its names suggest. */
export const NO_COLUMN = 'none';

/** The fields of a request that say how a table is read. */
export const TABLE_SETTINGS = {
  idColumn: true,
  titleColumn: true,
  textColumn: true,
  labelColumn: true,
  dateColumn: true,
  fromColumn: true,
  toColumn: true,
  ccColumn: true,
  bccColumn: true,
  authorsColumn: true,
  citesColumn: true,
  sourceColumn: true,
  targetColumn: true,
  weightColumn: true,
  stepColumn: true,
  valueColumn: true,
  timeColumn: true,
  custodianColumn: true,
  firstOfFamilyColumn: true,
  textPathColumn: true,
  nativePathColumn: true,
  sheet: true,
  dateOrder: true,
  timeZone: true,
  decimal: true,
  encoding: true,
} as const;

const tableSettings = sharedRequest.pick(TABLE_SETTINGS);
export type TableSettings = z.infer<typeof tableSettings>;

export const importRequest = sharedRequest.extend({
  /** Settings for one table, or for those in one folder. They overrule the request's own. */
  tables: z.array(tableSettings.extend({ path: z.string().min(1) })).optional(),
});

export type ImportRequest = z.infer<typeof importRequest>;

/** The fields of a request that name a column. */
export type ColumnOption = Extract<keyof ImportRequest, `${string}Column`>;

export type TableKind = 'documents' | 'links' | 'series' | 'labels' | 'messages';

/** The start of a table and how the request would read it, for the mapping screen. */
export interface TablePreview {
  source: string;
  /** Such as `CSV` or `Excel workbook`. */
  format: string;
  /** Undefined where the columns do not tell. */
  kind?: TableKind;
  /** The sheets of a workbook; the preview shows the request's `sheet`, or else the first table. */
  sheets: string[];
  columns: string[];
  /** The first rows, with long cells cut short. */
  rows: string[][];
  /** The options that apply to this kind of table, in the order to offer them. */
  options: ColumnOption[];
  /** The column that each option stands at, whether it was asked for or found. */
  mapping: Partial<Record<ColumnOption, string>>;
  /** The table's own, also where they come from an earlier import. */
  settings: TableSettings;
  /** Its columns are not those of documents, so the whole file would be one. */
  isOneDocument?: boolean;
  /** Why the table cannot be read with this request. */
  problem?: Problem;
}
