import type { ImportRequest } from '../../protocol/importing.ts';
import { classSymbol } from '../../protocol/patent-class.ts';
import type { DocumentRecord, Entry, Origin } from '../../protocol/records.ts';
import { isWithin } from './classes.ts';

export const OUTSIDE_CLASSES = 'The patent is in none of the chosen classes.';

/** The request's choice of patents by class and by year. */
export class PatentFilter {
  readonly classes: string[];
  readonly #fromYear: number;
  readonly #toYear: number;

  constructor({ cpc, fromYear = -Infinity, toYear = Infinity }: ImportRequest) {
    this.classes = cpc
      .flatMap((list) => list.split(/[,;]/))
      .map(classSymbol)
      .filter(Boolean);
    this.#fromYear = fromYear;
    this.#toYear = toYear;
  }

  get isSet(): boolean {
    return this.classes.length > 0 || this.#fromYear > -Infinity || this.#toYear < Infinity;
  }

  wantsClass(symbol: string): boolean {
    return this.classes.some((wanted) => isWithin(symbol, wanted));
  }

  reasonAgainstDate(date: number | null): string | undefined {
    if (this.#fromYear === -Infinity && this.#toYear === Infinity) return undefined;
    if (date === null) return 'The patent has no date to compare with the chosen years.';
    const year = new Date(date).getUTCFullYear();
    return year < this.#fromYear || year > this.#toYear
      ? 'The patent is from outside the chosen years.'
      : undefined;
  }

  #reasonAgainstClasses(classes: string[]): string | undefined {
    if (this.classes.length === 0 || classes.some((symbol) => this.wantsClass(symbol))) return undefined;
    return classes.length > 0 ? OUTSIDE_CLASSES : 'The patent has no class to compare with the chosen ones.';
  }

  /** The document, or the reason why the filter leaves it out. Only patents are filtered. */
  entryFor(origin: Origin, document: DocumentRecord): Entry {
    const { patent, date } = document;
    const reason = patent && (this.#reasonAgainstClasses(patent.classes) ?? this.reasonAgainstDate(date));
    return reason ? { type: 'excluded', origin, reason } : { type: 'document', origin, document };
  }
}
