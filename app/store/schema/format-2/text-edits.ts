/** What was written after its words were counted, and so is to be read again. */
export const TEXT_EDITS_CHANGES = `
CREATE TABLE reworded_documents (id INTEGER PRIMARY KEY) STRICT;
CREATE TRIGGER reworded_text AFTER UPDATE OF text, claims ON bodies
BEGIN INSERT INTO reworded_documents VALUES (new.document) ON CONFLICT DO NOTHING; END;
CREATE TRIGGER reworded_title AFTER UPDATE OF title ON documents WHEN new.title != old.title
BEGIN INSERT INTO reworded_documents VALUES (new.id) ON CONFLICT DO NOTHING; END;
-- Whatever replaces a body sets its kind too.
CREATE TRIGGER reworded_kind AFTER UPDATE OF kind ON documents
BEGIN INSERT INTO reworded_documents VALUES (new.id) ON CONFLICT DO NOTHING; END;

CREATE TABLE reworded_files (id INTEGER PRIMARY KEY) STRICT;
CREATE TRIGGER reworded_file AFTER UPDATE ON file_texts
BEGIN INSERT INTO reworded_files VALUES (new.file) ON CONFLICT DO NOTHING; END;
-- Its words must leave the dictionary, which only grows. This is forgetPreparedText.
CREATE TRIGGER deleted_file_text AFTER DELETE ON file_texts
BEGIN DELETE FROM arrays WHERE owner = 'text'; END;
`;
