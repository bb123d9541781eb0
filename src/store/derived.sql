-- What is derived from the documents, and can always be made again. This turns the tables of schema.sql, or a file of
-- format version 1, into version 2.

DROP TABLE IF EXISTS cases;
DROP TABLE IF EXISTS aliases;
DROP TABLE IF EXISTS case_documents;
DROP TABLE IF EXISTS mentions;
DROP TABLE IF EXISTS findings;
DROP TABLE IF EXISTS derived;
DROP TABLE IF EXISTS pages;

CREATE INDEX documents_by_file ON documents (file, seen);
CREATE INDEX documents_by_decision ON documents (decision) WHERE decision IS NOT NULL;
CREATE INDEX decisions_by_file ON decisions (file);
CREATE INDEX decisions_by_court ON decisions (court) WHERE court IS NOT NULL;

-- The public tables.

CREATE TABLE cases (number INTEGER PRIMARY KEY, id TEXT NOT NULL, name TEXT, date TEXT, court TEXT, held INTEGER NOT NULL);
CREATE INDEX held_cases_by_date ON cases (date) WHERE held;

CREATE TABLE aliases (case_number INTEGER NOT NULL, citation TEXT NOT NULL);
CREATE INDEX aliases_by_case ON aliases (case_number);

CREATE TABLE case_documents (document INTEGER NOT NULL, id TEXT NOT NULL, case_number INTEGER NOT NULL);
CREATE INDEX case_documents_by_document ON case_documents (document);
CREATE INDEX case_documents_by_id ON case_documents (id);

CREATE TABLE mentions (
    document INTEGER NOT NULL,
    start_char INTEGER NOT NULL,
    end_char INTEGER NOT NULL,
    kind TEXT NOT NULL,
    form TEXT NOT NULL,
    citation TEXT,
    pin TEXT,
    treatment TEXT NOT NULL,
    opinion TEXT NOT NULL,
    case_number INTEGER
);
CREATE INDEX mentions_by_document ON mentions (document);

-- What has changed since the rest was last brought up to date. `redo` has a bit for each stage whose results were dropped.

CREATE TABLE stages (name TEXT PRIMARY KEY, version TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE pending (id TEXT NOT NULL UNIQUE, redo INTEGER NOT NULL DEFAULT 0);
CREATE TABLE pending_decisions (decision TEXT PRIMARY KEY) WITHOUT ROWID;

-- OR IGNORE would not do in these: a trigger takes on the conflict rule of the statement that fires it.
CREATE TRIGGER document_added AFTER INSERT ON documents BEGIN
    INSERT INTO pending (id) SELECT new.id WHERE NOT EXISTS (SELECT 1 FROM pending WHERE id = new.id);
END;
CREATE TRIGGER document_deleted AFTER DELETE ON documents BEGIN
    INSERT INTO pending (id) SELECT old.id WHERE NOT EXISTS (SELECT 1 FROM pending WHERE id = old.id);
END;
CREATE TRIGGER link_added AFTER INSERT ON links BEGIN
    INSERT INTO pending (id) SELECT new.citing WHERE NOT EXISTS (SELECT 1 FROM pending WHERE id = new.citing)
        AND EXISTS (SELECT 1 FROM documents WHERE id = new.citing);
END;
CREATE TRIGGER decision_added AFTER INSERT ON decisions BEGIN
    INSERT INTO pending_decisions SELECT new.decision
        WHERE NOT EXISTS (SELECT 1 FROM pending_decisions WHERE decision = new.decision);
END;
CREATE TRIGGER decision_deleted AFTER DELETE ON decisions BEGIN
    INSERT INTO pending_decisions SELECT old.decision
        WHERE NOT EXISTS (SELECT 1 FROM pending_decisions WHERE decision = old.decision);
END;

-- A number for each distinct document, which is never used again.
CREATE TABLE entries (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    given_id TEXT NOT NULL,
    digest TEXT NOT NULL,
    stamp TEXT NOT NULL,
    is_act INTEGER NOT NULL
);
CREATE INDEX entries_by_id ON entries (given_id);
CREATE INDEX entries_by_text ON entries (digest);
CREATE INDEX entries_by_stamp ON entries (stamp);
CREATE INDEX entries_of_acts ON entries (number) WHERE is_act;

-- Records: a value of one Rust type under each number.
CREATE TABLE outlines (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE findings (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE readings (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE leads (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE citation_groups (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE authorities (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE cites (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE volumes (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE text_infos (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE ledger (number INTEGER PRIMARY KEY, data BLOB NOT NULL);

CREATE TABLE edges (
    cited INTEGER NOT NULL,
    citing INTEGER NOT NULL,
    flags INTEGER NOT NULL,
    PRIMARY KEY (cited, citing)
) WITHOUT ROWID;

-- The probable duplicates among the cases of each date, as JSON; null if they are yet to be sought.
CREATE TABLE duplicates (date TEXT PRIMARY KEY, pairs TEXT) WITHOUT ROWID;

-- The indexes. The number of a block or of a long list starts with that of its segment.
CREATE TABLE segments (number INTEGER PRIMARY KEY AUTOINCREMENT, kind INTEGER NOT NULL, bytes INTEGER NOT NULL);
CREATE TABLE blocks (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE long_lists (number INTEGER PRIMARY KEY, data BLOB NOT NULL);

-- Values that depend on the whole corpus, such as embeddings, in pieces.
CREATE TABLE cached (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    parameters TEXT NOT NULL,
    data BLOB NOT NULL
);
CREATE INDEX cached_by_name ON cached (name, parameters);

PRAGMA user_version = 2;
