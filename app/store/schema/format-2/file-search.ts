import { wordIndex } from './search.ts';

/** A row for each file, however many messages carry it. No phrase runs from one into the next. */
export const FILE_SEARCH_CHANGES = `
${wordIndex('file_search', 'text', 'file_texts', 'file')}
INSERT INTO file_search (file_search, rank) VALUES ('hashsize', 16777216), ('automerge', 8);

-- Waiting for updateIndex.
CREATE TABLE unindexed_files (file INTEGER PRIMARY KEY REFERENCES file_texts ON DELETE CASCADE) STRICT;
CREATE TRIGGER file_text_insert AFTER INSERT ON file_texts
BEGIN INSERT INTO unindexed_files VALUES (new.file) ON CONFLICT DO NOTHING; END;
CREATE TRIGGER file_text_update AFTER UPDATE ON file_texts
BEGIN INSERT INTO unindexed_files VALUES (new.file) ON CONFLICT DO NOTHING; END;
`;
