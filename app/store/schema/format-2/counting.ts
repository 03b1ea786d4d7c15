/** What the window counts at every start is found without reading every document. */
export const COUNTING_CHANGES = `
CREATE INDEX documents_by_label ON documents (label) WHERE label NOT NULL;
CREATE INDEX documents_by_kind ON documents (kind) WHERE kind != 'mail';
CREATE INDEX ledger_by_custodian ON ledger (custodian, document) WHERE custodian != '';
`;
