-- What users have stored: the same in format versions 1 and 2. docs/corpus.md describes every column.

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
