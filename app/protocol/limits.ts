/** Of a row of delimited text. A quoted cell that is still open after this much text is taken for a stray quotation mark. */
export const MAX_TABLE_ROW_BYTES = 64 * 2 ** 20;

/** Of one line of a table, of JSON that is not written line by line, and of one patent's XML. */
export const MAX_TABLE_LINE_CHARACTERS = 250_000_000;

/** Each key of JSON records becomes a column. */
export const MAX_JSON_KEYS = 2000;

/** Of the texts that the sheets of a workbook share, which stay in memory while it is read. */
export const MAX_WORKBOOK_TEXT_BYTES = 2 ** 30;

/** PatentsView's tables are joined in memory, for the patents that pass the filter. */
export const MAX_JOINED_PATENTS = 1_000_000;

/** Of one message with its attachments, as it is stored. */
export const MAX_MESSAGE_BYTES = 256 * 2 ** 20;

/** Of all the headers of one message. */
export const MAX_HEADER_BYTES = 2 * 2 ** 20;

/** Of messages that are attached to each other. */
export const MAX_MESSAGE_NESTING = 20;

/** Of archives inside archives. A tar.gz counts as two. */
export const MAX_ARCHIVE_NESTING = 8;

/** An archive may expand to this many times its size, or to `FREE_ARCHIVE_BYTES` if that is more. */
export const MAX_ARCHIVE_EXPANSION = 200;
export const FREE_ARCHIVE_BYTES = 2 ** 29;

/** Of a PST or a zip inside an archive, which can only be read from memory. */
export const MAX_PACKED_STORE_BYTES = 2 ** 31;

/** For reading one file, or for drawing or recognising one page. The memory is that of the whole process. */
export const MAX_READING_SECONDS = 120;
export const MAX_READING_BYTES = 2 ** 31;

/** Of archives and messages inside an attachment, and of all that one attachment unpacks to. */
export const MAX_ATTACHMENT_NESTING = 5;
export const MAX_UNPACKED_BYTES = 2 ** 30;
export const MAX_UNPACKED_FILES = 10_000;

/** Of what a single attached archive or Office file holds, which is unpacked into memory. */
export const MAX_EXPANDED_BYTES = 2 ** 29;

/** Of the text of one attached or loose file. */
export const MAX_FILE_CHARACTERS = 20_000_000;

export const MAX_CLUSTERS = 500;

/** A run on more documents than this is fitted on a sample, unless the request says otherwise. */
export const MOST_FITTED_WHOLE = 500_000;
export const DEFAULT_SAMPLE_SIZE = 250_000;

/** Of all documents × clusters, at four bytes each. */
export const MAX_MEMBERSHIPS = 250_000_000;

/** Of fitted documents × clusters: about ten matrices of that size share WebAssembly's 4 GiB with the text. */
export const MAX_DOCUMENTS_TIMES_CLUSTERS = 60_000_000;

/** Of different labels that a model learns. */
export const MAX_CLASSES = 1000;

/** Of documents times labels. */
export const MAX_PREDICTED_VALUES = 100_000_000;

/** Of documents times the hidden size times the vectors that a network keeps of each: its own and one a link layer. */
export const MAX_HIDDEN_VALUES = 450_000_000;

/** Of documents under node2vec and GCN, which learn a vector for each. */
export const MAX_TRANSDUCTIVE_NODES = 60_000;

/** Entries of an exported link matrix, at about 25 bytes each. */
export const MAX_EXPORTED_SIMILARITIES = 2_000_000_000;

/** Of a new text for which documents are suggested. */
export const MAX_DRAFT_CHARACTERS = 10_000_000;

/** Of new texts times the suggestions for each. */
export const MAX_SUGGESTIONS = 100_000_000;

export const MAX_QUERY_CHARACTERS = 20_000;

/** Of the lines of a list of search terms, and of its text. */
export const MAX_TERMS = 5000;
export const MAX_TERM_LIST_CHARACTERS = 2_000_000;

/** Of the words that are listed for one wildcard. */
export const MAX_LISTED_EXPANSIONS = 500;

/** How many the history of searches keeps. */
export const RECENT_SEARCHES = 50;

/** Of brackets inside brackets in a query. */
export const MAX_QUERY_NESTING = 50;

/** Of the N in `a w/N b`. */
export const MAX_WORD_DISTANCE = 10_000;

/** Of the different words that one wildcard stands for, unless it only ends a word. */
export const MAX_WILDCARD_WORDS = 50_000;

/** The fewest labels or numbers that a model learns from. */
export const FEWEST_EXAMPLES = 6;

/** An emoji or a rare ideograph is one character, though two units of a string. */
export function hasMoreCharacters(text: string, limit: number): boolean {
  if (text.length <= limit) return false;
  let at = 0;
  for (let count = 0; count < limit && at < text.length; count++)
    at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return at < text.length;
}

/** In the difference between two documents, whose cost grows with the square of this. */
export const MOST_CHANGED_WORDS = 4000;
