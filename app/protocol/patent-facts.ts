/** What a source says of a patent besides its text. Whatever it does not say is absent, never zero or empty. */
export interface PatentFacts {
  /** The earliest. In milliseconds since 1970, as is `filingDate`; the publication date is the document's own. */
  priorityDate?: number;
  filingDate?: number;
  /** The office's two letters, such as `EP`. */
  jurisdiction?: string;
  /** The kind code, such as `B2`. */
  kind?: string;
  /** The legal status, in lower case, such as `active`. */
  status?: string;
  /** Of the simple family, inside the corpus or not. */
  familySize?: number;
  /** Patents that it cites and that cite it, inside the corpus or not. */
  citesCount?: number;
  citedByCount?: number;
  /** Office and serial without separators, kind or date, such as `US22552194`. */
  priorityNumbers?: string[];
  /** Spelt as priority numbers are. */
  applicationNumber?: string;
}
