import type { Hidden } from '../protocol/exporting.ts';
import type { Pseudonyms } from './pseudonyms.ts';
import { type Cell, type Table, tableOf } from './tables/table.ts';

declare const cleared: unique symbol;

/** What has passed the gate. Nothing else makes one, and the writers of exports take nothing else. */
export type Cleared<Value = string> = Value & { readonly [cleared]: true };

/** The same shape, with every free string in it cleared. */
export type AllCleared<Value> = string extends Value
  ? Cleared | Exclude<Value, string>
  : Value extends object
    ? { [Key in keyof Value]: AllCleared<Value[Key]> }
    : Value;

/** What a record or a text is about, which decides whether it may leave. */
export type Owner = { document: number | null } | { cluster: number } | { person: number } | 'project';

export interface Scope {
  /** Only documents that are set aside are missing, so what tells of the project as such may go out. */
  whole: boolean;
  documents: Set<number>;
  clusters: Set<number>;
  /** Those on the documents. */
  people(): Set<number>;
}

export interface Permissions {
  /** Absent where the export is of the whole project. */
  scope?: Scope;
  /** No filter narrows the analysis. */
  wholeAnalysis?: boolean;
  quotes: boolean;
  notes: boolean;
  pseudonyms?: Pseudonyms;
}

const clear = <Value>(value: Value): Cleared<Value> => value as Cleared<Value>;

/** The one way out of a project. It knows the scope, what the analyst keeps back, and the pseudonyms. */
export class Gate {
  readonly #permissions: Permissions;
  readonly #labels = new Map<string, string>();
  readonly #numbers = new Map<string, Map<string, number>>();

  constructor(permissions: Permissions) {
    this.#permissions = permissions;
  }

  get hidden(): Hidden[] {
    return this.#permissions.pseudonyms?.hidden ?? [];
  }

  /** No document of the project is outside the scope. */
  get coversEveryDocument(): boolean {
    return this.#permissions.scope === undefined;
  }

  covers(owner: Owner): boolean {
    const { scope } = this.#permissions;
    if (!scope) return true;
    if (owner === 'project') return scope.whole;
    if ('cluster' in owner) return scope.clusters.has(owner.cluster);
    if ('person' in owner) return scope.people().has(owner.person);
    return owner.document === null ? scope.whole : scope.documents.has(owner.document);
  }

  /** Records as they are stored, less those with an owner outside the scope. */
  *records<Item>(items: Iterable<Item>, ownersOf: (item: Item) => Owner[]): Iterable<Cleared<Item>> {
    const { pseudonyms, quotes } = this.#permissions;
    if (pseudonyms || !quotes) throw new Error('Whole records can keep back neither names nor text.');
    for (const item of items) if (ownersOf(item).every((owner) => this.covers(owner))) yield clear(item);
  }

  table<Item>(
    name: string,
    records: Iterable<Cleared<Item>>,
    columns: Record<string, (record: Cleared<Item>) => Cell>,
  ): Cleared<Table> {
    return clear(tableOf(name, records, columns));
  }

  /** Skein's own wording, or a hash: never what a user or a document wrote. */
  own(text: string): Cleared {
    return clear(text);
  }

  /** What the analyst wrote for this export. */
  heading(text: string): Cleared {
    return clear(this.#permissions.pseudonyms?.text(text) ?? text);
  }

  /** Empty where the owner is outside the scope. */
  text(owner: Owner, text: string): Cleared {
    return this.heading(this.covers(owner) ? text : '');
  }

  quote(document: number, text: string): Cleared | undefined {
    return this.#permissions.quotes ? this.text({ document }, text) : undefined;
  }

  note(cluster: number, text: string): Cleared {
    return this.text({ cluster }, this.#permissions.notes ? text : '');
  }

  documentNote(document: number, text: string): Cleared {
    return this.text({ document }, this.#permissions.notes ? text : '');
  }

  /** Nothing where it may be a name. */
  keyword(cluster: number, word: string): Cleared | undefined {
    const shown = this.text({ cluster }, word);
    return shown === word ? shown : undefined;
  }

  /** Labels that differ only in a name are numbered, to keep them apart. */
  label(label: string): Cleared {
    const shown = this.heading(label);
    if (shown === label) return shown;
    const numbered = this.#labels.get(label) ?? `${shown} (label ${this.#labels.size + 1})`;
    this.#labels.set(label, numbered);
    return clear(numbered);
  }

  person({ id, name, address = '' }: { id: number; name: string; address?: string }): {
    name: Cleared;
    address: Cleared;
  } {
    const { pseudonyms } = this.#permissions;
    if (!this.covers({ person: id })) return { name: clear(''), address: clear('') };
    return { name: clear(pseudonyms?.person(id, name) ?? name), address: clear(pseudonyms ? '' : address) };
  }

  /** One that was read from the documents of the scope. A parent need not be on any of them itself. */
  owner({ id, name }: { id: number; name: string }): Cleared {
    return clear(this.#permissions.pseudonyms?.person(id, name) ?? name);
  }

  /** Under pseudonyms, a person's further addresses are numbered, to keep them apart. */
  address(person: number, address: string): Cleared {
    const { pseudonyms } = this.#permissions;
    if (!this.covers({ person })) return clear('');
    if (!pseudonyms) return clear(address);
    const pseudonym = pseudonyms.person(person, address);
    const number = this.#numberOf(pseudonym, address);
    return clear(
      pseudonyms.hide('address', address, number > 1 ? `${pseudonym} (address ${number})` : pseudonym),
    );
  }

  /** One that was read from the documents of the scope. Either may be a person's name. */
  numbered(kind: 'Domain' | 'Custodian', name: string): Cleared {
    return clear(
      this.#permissions.pseudonyms?.hide('id', name, `${kind} ${this.#numberOf(kind, name)}`) ?? name,
    );
  }

  #numberOf(series: string, name: string): number {
    const numbers = this.#numbers.get(series) ?? new Map<string, number>();
    const number = numbers.get(name) ?? numbers.size + 1;
    this.#numbers.set(series, numbers.set(name, number));
    return number;
  }

  /** A row of what was counted within the scope, under names that have been cleared. */
  counts<Counts extends Record<string, number | boolean | null>, Names extends Record<string, Cleared>>(
    counts: Counts,
    names: Names,
  ): Cleared<Counts & Names> {
    return clear({ ...counts, ...names });
  }

  /** An id may be a path through somebody's mailbox, or a number under which anyone can look the inventors up. */
  id(document: number, key: string): Cleared {
    if (!this.covers({ document })) return clear('');
    return clear(this.#permissions.pseudonyms?.hide('id', key, `Document ${document}`) ?? key);
  }

  /** Undefined outside the scope. A file's name runs words and people together, so pseudonyms replace all of it. */
  attachment<Row extends { id: number; document: number; key: string; name: string; reason: string }>(
    row: Row,
  ): Cleared<Row> | undefined {
    const { id, document, key, name, reason } = row;
    if (!this.covers({ document })) return undefined;
    return clear({
      ...row,
      key: this.id(document, key),
      name: this.#permissions.pseudonyms?.hide('id', name, `File ${id}`) ?? name,
      reason: this.heading(reason),
    });
  }

  /** What chose an analysis's documents. Its words and addresses cannot be made safe, nor cut down to a part. */
  analysisFilter(text: string): Cleared | undefined {
    return this.#permissions.wholeAnalysis && !this.#permissions.pseudonyms ? clear(text) : undefined;
  }

  /** A path, a record or free text about the whole project, of which no part can be made safe. */
  verbatim(text: string): Cleared | undefined {
    return this.covers('project') && !this.#permissions.pseudonyms ? clear(text) : undefined;
  }
}
