-- Format version 1. docs/corpus.md describes every column.

CREATE TABLE corpus (generation INTEGER NOT NULL, runs INTEGER NOT NULL, reporters TEXT NOT NULL);
INSERT INTO corpus VALUES (0, 0, '');

CREATE TABLE files (path TEXT PRIMARY KEY, options TEXT NOT NULL, digest TEXT NOT NULL, stat TEXT) WITHOUT ROWID;

CREATE TABLE texts (digest TEXT NOT NULL UNIQUE, bytes INTEGER NOT NULL, zstd BLOB NOT NULL);

CREATE TABLE documents (
    number INTEGER PRIMARY KEY,
    digest TEXT NOT NULL,
    file TEXT NOT NULL,
    modified INTEGER NOT NULL,
    seen INTEGER NOT NULL,
    id TEXT NOT NULL,
    origin TEXT NOT NULL,
    name TEXT,
    title TEXT,
    court TEXT,
    date TEXT,
    citations TEXT NOT NULL,
    decision TEXT,
    extent TEXT NOT NULL,
    jurisdiction TEXT,
    language TEXT,
    links TEXT NOT NULL,
    parts TEXT NOT NULL,
    UNIQUE (id, file, digest)
);
CREATE INDEX documents_by_text ON documents (digest, file, seen);

CREATE TABLE decisions (
    decision TEXT NOT NULL,
    rank INTEGER NOT NULL,
    file TEXT NOT NULL,
    place INTEGER NOT NULL,
    modified INTEGER NOT NULL,
    seen INTEGER NOT NULL,
    name TEXT,
    court TEXT,
    date TEXT,
    citations TEXT NOT NULL,
    PRIMARY KEY (decision, rank, file, place)
) WITHOUT ROWID;

CREATE TABLE links (citing TEXT NOT NULL, cited TEXT NOT NULL, PRIMARY KEY (citing, cited)) WITHOUT ROWID;

-- The rest is derived from the above, and can always be made again.

CREATE TABLE cases (number INTEGER PRIMARY KEY, id TEXT NOT NULL, name TEXT, date TEXT, court TEXT, held INTEGER NOT NULL);

CREATE TABLE aliases (case_number INTEGER NOT NULL, citation TEXT NOT NULL);

CREATE TABLE case_documents (document INTEGER NOT NULL, id TEXT NOT NULL, case_number INTEGER NOT NULL);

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

CREATE TABLE findings (stamp TEXT NOT NULL UNIQUE, data BLOB NOT NULL);

CREATE TABLE derived (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    parameters TEXT NOT NULL,
    generation INTEGER NOT NULL,
    code TEXT NOT NULL,
    first_page INTEGER NOT NULL,
    end_page INTEGER NOT NULL,
    data BLOB NOT NULL
);

CREATE TABLE pages (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
