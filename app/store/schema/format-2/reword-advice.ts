/** Format 1 stored advice in the command line's flags, which the window does not have. */
const REWORDED: [before: string, after: string][] = [
  ['; see --id-column', ''],
  ['import it into a new project with --encoding', 'import it into a new project and give its encoding'],
  ['name it with --text-column', 'choose it as the text column'],
  ['with --source-column 2 --target-column 3', 'with column 2 as the source and 3 as the target'],
  [
    'name its text with --text-column, or give the file with --links, --series or --labels',
    'choose its text column, or import the file as links, series or labels',
  ],
  [' with --date-order dmy, mdy or ymd', ''],
  [
    'give the decimal mark with --decimal point or --decimal comma',
    'say whether the decimal mark is a point or a comma',
  ],
  ['with --cpc, --from-year or --to-year', 'by class or by year'],
  ...[
    'id',
    'title',
    'text',
    'label',
    'date',
    'from',
    'to',
    'cc',
    'authors',
    'cites',
    'source',
    'target',
    'weight',
    'step',
    'value',
  ].flatMap((role): [string, string][] => [
    [`for --${role}-column`, `to take as the ${role} column`],
    [`--${role}-column`, `the ${role} column`],
  ]),
];

/** SQL that words the advice in a column as it is worded today. */
export function rewordAdvice(table: string, column: string): string {
  const reworded = REWORDED.reduce(
    (sql, [before, after]) => `replace(${sql}, '${before}', '${after}')`,
    column,
  );
  return `UPDATE OR REPLACE ${table} SET ${column} = ${reworded} WHERE instr(${column}, ' --');`;
}
