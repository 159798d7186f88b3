extension Migration {
    /// The tables of release 1.0.
    static let format1 = Migration(name: "format 1") { db, _ in try db.execute(script: format1Tables) }

    private static let format1Tables = """
        CREATE TABLE feeds (
            key INTEGER PRIMARY KEY AUTOINCREMENT,
            id TEXT NOT NULL UNIQUE,
            position INTEGER NOT NULL,
            source TEXT UNIQUE,
            user TEXT,
            password TEXT,
            etag TEXT,
            last_modified TEXT,
            body_hash INTEGER,
            pending_move TEXT,
            refreshed_at REAL,
            retry_after REAL,
            is_gone INTEGER NOT NULL DEFAULT 0,
            last_error TEXT,
            json TEXT NOT NULL
        );
        CREATE INDEX feeds_in_order ON feeds (position);

        CREATE TABLE former_sources (
            source TEXT PRIMARY KEY,
            feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE
        );

        CREATE TABLE episodes (
            key INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
            time_key INTEGER NOT NULL UNIQUE,
            place INTEGER NOT NULL,
            is_withdrawn INTEGER NOT NULL DEFAULT 0,
            content_hash INTEGER NOT NULL,
            published REAL,
            duration REAL,
            season INTEGER,
            number INTEGER,
            type TEXT
        );
        CREATE INDEX episodes_of_feed ON episodes (feed, time_key);

        CREATE TABLE contents (
            episode INTEGER PRIMARY KEY REFERENCES episodes ON DELETE CASCADE,
            guid TEXT,
            media TEXT,
            length INTEGER,
            title TEXT NOT NULL,
            json TEXT NOT NULL
        );

        CREATE TABLE notes (
            episode INTEGER PRIMARY KEY REFERENCES episodes ON DELETE CASCADE,
            description TEXT,
            content_encoded,
            itunes_summary
        );

        CREATE TABLE states (
            episode INTEGER PRIMARY KEY REFERENCES episodes ON DELETE CASCADE,
            feed INTEGER NOT NULL,
            is_played INTEGER NOT NULL DEFAULT 0,
            position REAL NOT NULL DEFAULT 0,
            is_starred INTEGER NOT NULL DEFAULT 0
        );
        CREATE INDEX states_of_feed ON states (feed, is_played);

        CREATE VIRTUAL TABLE search_titles USING fts5 (title, tokenize = "ascii tokenchars '+#'", columnsize = 0);
        CREATE VIRTUAL TABLE search_all USING fts5 (
            title, show, people, notes, tokenize = "ascii tokenchars '+#'", columnsize = 0
        );
        """
}
