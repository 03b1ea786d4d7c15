export const TIES_CHANGES = `
-- The analyst's word on who is inside the organisation, and who is counsel. Subdomains follow a domain.
CREATE TABLE standings (
  kind TEXT NOT NULL, -- StandingKind
  name TEXT NOT NULL, -- a domain; of a person, an address or else a name
  PRIMARY KEY (kind, name)
) STRICT, WITHOUT ROWID;
`;
