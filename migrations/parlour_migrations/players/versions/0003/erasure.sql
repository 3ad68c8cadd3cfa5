-- Calls that a game's service has yet to acknowledge. `due_at` is when one may next be sent, in epoch milliseconds.
CREATE TABLE outbox (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    kind text NOT NULL,
    player text NOT NULL,
    name text NOT NULL,
    params jsonb NOT NULL,
    due_at bigint NOT NULL DEFAULT 0
);

CREATE INDEX outbox_player ON outbox (player, kind, id);
