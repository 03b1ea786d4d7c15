export const PATENT_DETAILS_CHANGES = `
-- A row for each patent: see PatentFacts. Null where no source says.
CREATE TABLE patent_details (
  document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  priority_date INTEGER,
  filing_date INTEGER,
  jurisdiction TEXT,
  kind TEXT,
  status TEXT,
  family_size INTEGER,
  cites_count INTEGER,
  cited_by_count INTEGER,
  priority_numbers TEXT NOT NULL DEFAULT '[]', -- JSON
  application_number TEXT,
  description TEXT NOT NULL DEFAULT '' -- a paragraph a line; last, so that reading the others never pages through it
) STRICT;
`;
