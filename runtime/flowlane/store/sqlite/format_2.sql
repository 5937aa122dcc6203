-- From format 1 to format 2.

-- NULL marks a version that was deployed in format 1. Its timers count in UTC.
ALTER TABLE definitions ADD COLUMN timezone TEXT;

-- What other processes need to know of a commit, as JSON (see ../summary.py). NULL stands for anything.
ALTER TABLE commits ADD COLUMN summary TEXT;

-- Part of the idempotency key. A job of format 1 has none, and keeps its key.
ALTER TABLE jobs ADD COLUMN nonce INTEGER;

-- For a digest of a name, a correlation key and a process id: every message before this one is expired or received.
CREATE TABLE buffer_cursors (digest INTEGER PRIMARY KEY, message_key INTEGER NOT NULL);
CREATE INDEX buffer_cursors_by_message ON buffer_cursors (message_key);
CREATE INDEX messages_in_order ON messages (likeness) WHERE expires_at > published_at;

-- A signal that is delivered in stages, and the subscriptions that have yet to take it.
CREATE TABLE signals (key INTEGER PRIMARY KEY, name TEXT NOT NULL, variables TEXT NOT NULL);
CREATE TABLE signal_receivers (
    root_key INTEGER NOT NULL,
    signal_key INTEGER NOT NULL,
    subscription_key INTEGER NOT NULL,
    PRIMARY KEY (root_key, signal_key, subscription_key)
) WITHOUT ROWID;
CREATE INDEX signal_receivers_by_signal ON signal_receivers (signal_key);

-- The outbox's requests that have been applied or, with a reason, refused. One may have several rows, all alike.
CREATE TABLE requests (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    recorded_at INTEGER NOT NULL,
    refusal TEXT
);
CREATE INDEX requests_by_id ON requests (id);
CREATE INDEX requests_by_age ON requests (recorded_at);
