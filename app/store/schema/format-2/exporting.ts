export const EXPORTING_CHANGES = `
-- What the analyst chose for the report in the window.
CREATE TABLE report_choices (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT; -- value is JSON
`;
