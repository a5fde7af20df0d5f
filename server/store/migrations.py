"""The data file's format, as the steps that build it. Add to the end; never edit a released one."""

_VERSION_1 = [
    """CREATE TABLE players (
        id INTEGER PRIMARY KEY,  -- random, so a restored backup never reuses one
        name TEXT NOT NULL,
        folded_name TEXT NOT NULL UNIQUE,
        key_hash BLOB UNIQUE,  -- NULL once the operator has removed the name
        daily_seen TEXT NOT NULL DEFAULT '',
        saved_game TEXT
    )""",
    """CREATE TABLE games (
        player INTEGER NOT NULL,
        category TEXT NOT NULL,
        won INTEGER NOT NULL,
        seconds REAL NOT NULL,
        bbbv INTEGER NOT NULL,
        ended REAL NOT NULL,
        ranking TEXT
    )""",
    "CREATE INDEX games_by_player ON games (player)",
    # The next two sum up `games`, so that `stats` and `scores` never have to read it.
    """CREATE TABLE tallies (
        player INTEGER NOT NULL,
        category TEXT NOT NULL,
        played INTEGER NOT NULL,
        won INTEGER NOT NULL,
        best REAL,
        PRIMARY KEY (player, category)
    ) WITHOUT ROWID""",
    """CREATE TABLE bests (
        player INTEGER NOT NULL,
        ranking TEXT NOT NULL,
        seconds REAL NOT NULL,
        bbbv INTEGER NOT NULL,
        ended REAL NOT NULL,
        PRIMARY KEY (player, ranking)
    ) WITHOUT ROWID""",
    "CREATE INDEX bests_in_order ON bests (ranking, seconds, ended)",
    "CREATE TABLE dailies (day TEXT PRIMARY KEY, code TEXT NOT NULL) WITHOUT ROWID",
]

_SHIFTS = "(SELECT 0 AS shift UNION SELECT 6 UNION SELECT 12 UNION SELECT 18)"


def _count_best(row: str, change: int) -> str:
    return f"""INSERT INTO best_counts
        SELECT {row}.ranking, shift, CAST({row}.seconds * 64 AS INTEGER) >> shift, {change} FROM {_SHIFTS}
        WHERE true ON CONFLICT (ranking, shift, span) DO UPDATE SET names = names + {change};"""


_VERSION_2 = [
    "ALTER TABLE players ADD COLUMN saved_daily TEXT",
    "ALTER TABLE players ADD COLUMN preferences TEXT NOT NULL DEFAULT '{}'",
    "ALTER TABLE players ADD COLUMN races_played INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE players ADD COLUMN races_won INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE players ADD COLUMN next_lesson INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE players ADD COLUMN puzzle_streak INTEGER NOT NULL DEFAULT 0",
    # A name's games now lie side by side, so a page of `history` is one read.
    "ALTER TABLE games RENAME TO old_games",
    """CREATE TABLE games (
        player INTEGER NOT NULL,
        number INTEGER NOT NULL,  -- a new game's is one more than the player's last
        category TEXT NOT NULL,
        won INTEGER NOT NULL,
        seconds REAL NOT NULL,
        bbbv INTEGER NOT NULL,
        ended REAL NOT NULL,
        ranking TEXT,
        level TEXT,  -- as 9x9/10
        mistakes INTEGER,  -- NULL until it has been reviewed
        PRIMARY KEY (player, number)
    ) WITHOUT ROWID""",
    """INSERT INTO games SELECT player, rowid, category, won, seconds, bbbv, ended, ranking,
        CASE replace(category, ' random', '')
            WHEN 'beginner' THEN '9x9/10' WHEN 'expert' THEN '30x16/99'
            WHEN 'intermediate' THEN '16x16/40' WHEN 'daily' THEN '16x16/40'
        END, NULL FROM old_games ORDER BY player, rowid""",
    "DROP TABLE old_games",
    """CREATE TABLE records (
        id TEXT NOT NULL UNIQUE,
        player INTEGER NOT NULL,
        game INTEGER NOT NULL,
        size INTEGER NOT NULL,
        body BLOB NOT NULL
    )""",
    "CREATE INDEX records_by_game ON records (player, game, size, id)",
    "ALTER TABLE bests ADD COLUMN record TEXT",
    "CREATE INDEX bests_with_records ON bests (ranking, seconds) WHERE record IS NOT NULL",
    # How many bests lie in each span of time, at four scales. `scores.leaderboard_place` adds these up.
    """CREATE TABLE best_counts (
        ranking TEXT NOT NULL,
        shift INTEGER NOT NULL,
        span INTEGER NOT NULL,  -- the time in 64ths of a second, shifted right
        names INTEGER NOT NULL,
        PRIMARY KEY (ranking, shift, span)
    ) WITHOUT ROWID""",
    f"""INSERT INTO best_counts SELECT ranking, shift, CAST(seconds * 64 AS INTEGER) >> shift, count(*)
        FROM bests, {_SHIFTS} GROUP BY 1, 2, 3""",
    f"CREATE TRIGGER best_added AFTER INSERT ON bests BEGIN {_count_best('new', 1)} END",
    f"CREATE TRIGGER best_removed AFTER DELETE ON bests BEGIN {_count_best('old', -1)} END",
    f"""CREATE TRIGGER best_bettered AFTER UPDATE OF seconds ON bests
        BEGIN {_count_best("old", -1)} {_count_best("new", 1)} END""",
    """CREATE TABLE bans (
        target TEXT PRIMARY KEY,  -- a name, an address or a network
        address TEXT,  -- the one that went with a name
        until REAL  -- NULL for ever
    ) WITHOUT ROWID""",
    # These hold a snapshot of each room and each ticket, and the time at which it was taken.
    "CREATE TABLE saved_rooms (code TEXT PRIMARY KEY, stopped REAL NOT NULL, body TEXT NOT NULL)",
    "CREATE TABLE saved_guests (ticket_hash BLOB PRIMARY KEY, stopped REAL NOT NULL, body TEXT NOT NULL)",
]

_VERSION_3 = [
    # These count the unranked games that a name has added to `games` on one UTC day.
    "ALTER TABLE players ADD COLUMN allowance_day TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE players ADD COLUMN allowance_used INTEGER NOT NULL DEFAULT 0",
    """CREATE TABLE ratings (
        player INTEGER PRIMARY KEY,
        value REAL NOT NULL,
        deviation REAL NOT NULL,
        rounds INTEGER NOT NULL
    )""",
    "CREATE INDEX ratings_in_order ON ratings (value DESC) WHERE rounds >= 10",
    "ALTER TABLE players ADD COLUMN paces TEXT NOT NULL DEFAULT '[]'",
    "ALTER TABLE players ADD COLUMN inputs TEXT NOT NULL DEFAULT 'null'",
    # These are NULL in older games. A place and its number of racers are set when a race's round ends.
    "ALTER TABLE games ADD COLUMN moves INTEGER",
    "ALTER TABLE games ADD COLUMN place INTEGER",
    "ALTER TABLE games ADD COLUMN racers INTEGER",
    "CREATE INDEX wins_by_category ON games (player, category, number) WHERE won",
    # A person is a player's id or a guest's. No table of matches holds a player's name.
    """CREATE TABLE matches (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        room TEXT NOT NULL,
        opener INTEGER,  -- a person
        by_guest INTEGER NOT NULL,
        rounds INTEGER NOT NULL,  -- scored so far
        ended REAL NOT NULL,
        in_league INTEGER NOT NULL
    )""",
    "CREATE INDEX matches_by_opener ON matches (opener, ended)",
    "CREATE INDEX matches_of_guests ON matches (ended) WHERE by_guest",
    """CREATE TABLE match_racers (
        match INTEGER NOT NULL,
        position INTEGER NOT NULL,
        place INTEGER NOT NULL,
        person INTEGER,  -- NULL for a computer or an erased name
        label TEXT,  -- what a guest or a computer was called, and NULL for a name
        points INTEGER NOT NULL,
        rounds TEXT NOT NULL,  -- a JSON list of points, with null for a round that was not raced
        ended REAL NOT NULL,  -- the match's, so that a person's latest are read from one index
        PRIMARY KEY (match, position)
    ) WITHOUT ROWID""",
    "CREATE INDEX match_racers_by_person ON match_racers (person, ended)",
    """CREATE TABLE league_points (
        match INTEGER NOT NULL,
        player INTEGER NOT NULL,
        points INTEGER NOT NULL,  -- from before the match
        PRIMARY KEY (match, player)
    ) WITHOUT ROWID""",
    "CREATE INDEX league_points_by_player ON league_points (player)",
    """CREATE TRIGGER match_removed AFTER DELETE ON matches BEGIN
        DELETE FROM match_racers WHERE match = old.number;
        DELETE FROM league_points WHERE match = old.number;
    END""",
    # Rooms and tickets are saved as they change, in numbered checkpoints.
    "ALTER TABLE saved_rooms ADD COLUMN checkpoint INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE saved_guests ADD COLUMN checkpoint INTEGER NOT NULL DEFAULT 0",
    "CREATE TABLE saved_moves (checkpoint INTEGER PRIMARY KEY, body TEXT NOT NULL)",
    """CREATE TABLE saved_guest_games (
        ticket_hash BLOB NOT NULL,
        number INTEGER NOT NULL,
        result TEXT NOT NULL,
        record_id TEXT,
        name TEXT,
        record BLOB,
        PRIMARY KEY (ticket_hash, number)
    )""",
    "CREATE INDEX guest_games_by_record ON saved_guest_games (record_id)",
    """CREATE TABLE heartbeat (
        id INTEGER PRIMARY KEY,  -- always 1
        checkpoint INTEGER NOT NULL,
        now REAL NOT NULL,  -- by the same clock as the snapshots' times
        alive_until REAL NOT NULL  -- by the wall clock
    )""",
]

MIGRATIONS = [_VERSION_1, _VERSION_2, _VERSION_3]  # A file's version is the number of these that it has had.
