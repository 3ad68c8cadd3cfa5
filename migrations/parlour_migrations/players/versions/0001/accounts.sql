-- Times are epoch milliseconds.
CREATE TABLE players (
    id text PRIMARY KEY,
    created_at bigint NOT NULL,
    name text,
    named_at bigint NOT NULL DEFAULT 0,
    external_id text UNIQUE,
    sessions bigint[] NOT NULL DEFAULT '{}',
    ended_before bigint NOT NULL DEFAULT 0,
    guest_tokens_ended boolean NOT NULL DEFAULT false,
    is_moderator boolean NOT NULL DEFAULT false,
    is_erased boolean NOT NULL DEFAULT false,
    ban_reason text,
    banned_at bigint,
    banned_until bigint,
    revision bigint UNIQUE
);

CREATE TABLE accounts (
    player_id text PRIMARY KEY REFERENCES players,
    username text NOT NULL,
    folded_username text NOT NULL UNIQUE,
    password_hash text NOT NULL,
    recovery_hash text NOT NULL,
    request_key text NOT NULL,
    changed_at bigint NOT NULL
);

CREATE TABLE last_revision (revision bigint NOT NULL);
INSERT INTO last_revision VALUES (0);

CREATE TABLE attempts (
    key text PRIMARY KEY,
    used integer NOT NULL,
    window_ends bigint NOT NULL
);
