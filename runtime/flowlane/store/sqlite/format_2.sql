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

-- Of a suspended root: since when, in each active instance; and a mark that keeps its jobs and timers out of the queues.
ALTER TABLE instances ADD COLUMN suspended_at INTEGER;
ALTER TABLE jobs ADD COLUMN suspended INTEGER NOT NULL DEFAULT 0;
ALTER TABLE timers ADD COLUMN suspended INTEGER NOT NULL DEFAULT 0;
DROP INDEX timers_by_due_time;
CREATE INDEX timers_by_due_time ON timers (due_at) WHERE suspended = 0;
-- Groups of steps that have come up during a suspension. While that lasts, the turn is 0, which never comes.
ALTER TABLE agendas ADD COLUMN held TEXT;

ALTER TABLE jobs ADD COLUMN priority INTEGER NOT NULL DEFAULT 0;
DROP INDEX jobs_by_type;
CREATE INDEX jobs_by_type ON jobs (type_digest, suspended, available_at, priority DESC);
CREATE INDEX jobs_leased ON jobs (type_digest) WHERE leased = 1;

CREATE TABLE throttles (
    type_digest INTEGER PRIMARY KEY,
    job_type TEXT NOT NULL,
    rate INTEGER,
    per_ms INTEGER NOT NULL,
    concurrency INTEGER,
    paused INTEGER NOT NULL
);
-- For a type with a rate: the running total of its activations, before and after each round within the window.
CREATE TABLE activations (
    type_digest INTEGER NOT NULL,
    time INTEGER NOT NULL,
    total INTEGER NOT NULL,
    total_before INTEGER NOT NULL,
    PRIMARY KEY (type_digest, time, total)
) WITHOUT ROWID;

-- The ids of the keys that values may be sealed with. `retiring` is 0, or marks one that is being replaced.
CREATE TABLE encryption_keys (key INTEGER PRIMARY KEY, retiring INTEGER NOT NULL);

-- The publisher's span, as a W3C traceparent.
ALTER TABLE messages ADD COLUMN trace TEXT;

-- NULL for a start event, and in format 1.
ALTER TABLE deliveries ADD COLUMN subscription_key INTEGER;
ALTER TABLE deliveries ADD COLUMN element_key INTEGER;

-- Of a subscription to a message: its definition's key, if that has inbound connectors. Those of format 1 may have.
ALTER TABLE subscriptions ADD COLUMN inbound_version INTEGER;
UPDATE subscriptions SET inbound_version = (SELECT definition_key FROM instances WHERE key = instance_key)
WHERE kind = 'MESSAGE';
CREATE INDEX subscriptions_by_inbound_version ON subscriptions (inbound_version) WHERE inbound_version IS NOT NULL;

-- `digest` is of the id, and `content` is Base64. An `instance_key` of 0 means that the first instance to refer to the
-- document adopts it, which also lifts its expiry.
CREATE TABLE documents (
    key INTEGER PRIMARY KEY,
    digest INTEGER NOT NULL,
    id TEXT NOT NULL,
    instance_key INTEGER,
    expires_at INTEGER,
    size INTEGER NOT NULL,
    reference TEXT NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX documents_by_id ON documents (digest);
CREATE INDEX documents_by_instance ON documents (instance_key) WHERE instance_key IS NOT NULL;
CREATE INDEX documents_by_expiry ON documents (expires_at) WHERE expires_at IS NOT NULL;

ALTER TABLE user_tasks ADD COLUMN closed_by TEXT;
ALTER TABLE user_tasks ADD COLUMN denial TEXT;

-- The user tasks that are jobs, under their jobs' keys. The columns are as in user_tasks.
CREATE TABLE job_tasks (
    element_key INTEGER NOT NULL,
    instance_key INTEGER NOT NULL,
    root_key INTEGER NOT NULL,
    key INTEGER PRIMARY KEY,
    element_id TEXT NOT NULL,
    name TEXT,
    state TEXT NOT NULL,
    assignee TEXT,
    candidate_users TEXT NOT NULL,
    candidate_groups TEXT NOT NULL,
    due_date INTEGER,
    follow_up_date INTEGER,
    form_key INTEGER,
    created_at INTEGER NOT NULL,
    closed_by TEXT,
    ended_at INTEGER
);
CREATE INDEX job_tasks_by_instance ON job_tasks (instance_key, ended_at);
CREATE INDEX job_tasks_open ON job_tasks (key) WHERE ended_at IS NULL;
INSERT INTO job_tasks
SELECT element_key, instance_key, root_key, key, element_id, name, 'CREATED', assignee,
    coalesce(replace(replace(replace(users, '["', '[' || char(10) || '"'),
        '","', '"' || char(10) || ',' || char(10) || '"'), '"]', '"' || char(10) || ']'), '[]'),
    coalesce(replace(replace(replace(teams, '["', '[' || char(10) || '"'),
        '","', '"' || char(10) || ',' || char(10) || '"'), '"]', '"' || char(10) || ']'), '[]'),
    1000 * strftime('%s', substr(due, 1, instr(due || '[', '[') - 1)),
    1000 * strftime('%s', substr(follow_up, 1, instr(follow_up || '[', '[') - 1)),
    (SELECT d.key FROM definitions d WHERE d.kind = 'FORM' AND CAST(d.key AS TEXT) = form),
    created_at, NULL, NULL
FROM (
    SELECT j.element_key, j.instance_key, j.root_key, j.key, j.created_at, e.element_id, e.name,
        json_extract(j.headers, '$."io.camunda.zeebe:assignee"') AS assignee,
        json_extract(j.headers, '$."io.camunda.zeebe:candidateUsers"') AS users,
        json_extract(j.headers, '$."io.camunda.zeebe:candidateGroups"') AS teams,
        json_extract(j.headers, '$."io.camunda.zeebe:dueDate"') AS due,
        json_extract(j.headers, '$."io.camunda.zeebe:followUpDate"') AS follow_up,
        json_extract(j.headers, '$."io.camunda.zeebe:formKey"') AS form
    FROM jobs j JOIN element_instances e ON e.key = j.element_key
    WHERE j.type = 'io.camunda.zeebe:userTask' AND j.listener_event IS NULL AND e.element_type = 'USER_TASK'
) tasks;
