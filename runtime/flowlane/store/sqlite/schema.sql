-- Format 1. Times are milliseconds since 1970 in UTC. A digest is 64 bits of BLAKE2b.

CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- The latest commits, from which a process learns what the others have changed.
CREATE TABLE commits (
    number INTEGER PRIMARY KEY,
    position INTEGER NOT NULL,  -- of the last event so far
    next_key INTEGER NOT NULL,
    alters_catalog INTEGER NOT NULL,
    roots TEXT NOT NULL
);
INSERT INTO commits VALUES (0, 0, 1, 0, '[]');

CREATE TABLE resources (key INTEGER PRIMARY KEY, name TEXT NOT NULL, digest TEXT NOT NULL, content TEXT NOT NULL);  -- base64

CREATE TABLE definitions (
    key INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    version INTEGER NOT NULL,
    version_tag TEXT,
    name TEXT,
    resource_key INTEGER NOT NULL,
    deployment_key INTEGER NOT NULL,
    deployed_at INTEGER NOT NULL,
    triggers TEXT NOT NULL,
    deleted INTEGER NOT NULL,
    UNIQUE (kind, id, version)
);

CREATE TABLE start_timers (
    key INTEGER PRIMARY KEY,
    definition_key INTEGER NOT NULL,
    element_id TEXT NOT NULL,
    due_at INTEGER NOT NULL,
    remaining INTEGER,
    schedule TEXT NOT NULL
);

CREATE TABLE instances (
    key INTEGER PRIMARY KEY,
    root_key INTEGER NOT NULL,
    definition_key INTEGER NOT NULL,
    process_id TEXT NOT NULL,
    version INTEGER NOT NULL,
    state TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    ended_at INTEGER,
    parent_key INTEGER,
    caller_key INTEGER,
    business_id TEXT,
    business_digest INTEGER,  -- only of a root: called instances merely inherit the id
    tags TEXT,
    details TEXT
);
CREATE INDEX instances_active ON instances (root_key) WHERE ended_at IS NULL;
CREATE INDEX instances_called ON instances (root_key) WHERE parent_key IS NOT NULL;
CREATE UNIQUE INDEX instances_by_business_id ON instances (business_digest, process_id) WHERE business_digest IS NOT NULL;

-- The steps of a root that has used its budget, for any process to resume.
CREATE TABLE agendas (
    root_key INTEGER PRIMARY KEY,
    steps_since_wait INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    steps TEXT NOT NULL
);
CREATE INDEX agendas_by_turn ON agendas (turn);

-- Ended elements stay. One in the phase QUEUED is a token on its way, which no query shows.
CREATE TABLE element_instances (
    key INTEGER PRIMARY KEY,
    instance_key INTEGER NOT NULL,
    root_key INTEGER NOT NULL,
    parent_scope_key INTEGER,
    element_id TEXT NOT NULL,
    element_type TEXT NOT NULL,
    name TEXT,
    phase TEXT NOT NULL,
    started_at INTEGER,
    ended_at INTEGER,
    details TEXT
);
CREATE INDEX elements_by_instance ON element_instances (instance_key, ended_at);

-- Those of live scopes, and the last ones of each ended instance.
CREATE TABLE variable_instances (
    key INTEGER PRIMARY KEY,
    scope_key INTEGER NOT NULL,
    instance_key INTEGER NOT NULL,
    root_key INTEGER NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (scope_key, name)
);

-- Of a multi-instance body: each output so far, to be laid over its variable, and (as variable 0) its whole input.
CREATE TABLE loop_items (
    scope_key INTEGER NOT NULL,
    variable_key INTEGER NOT NULL,
    place INTEGER NOT NULL,
    root_key INTEGER NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (scope_key, variable_key, place)
);

CREATE TABLE jobs (
    key INTEGER PRIMARY KEY,
    element_key INTEGER NOT NULL,
    instance_key INTEGER NOT NULL,
    root_key INTEGER NOT NULL,
    type TEXT NOT NULL,
    type_digest INTEGER NOT NULL,
    retries INTEGER NOT NULL,
    kind TEXT NOT NULL,
    listener_event TEXT,
    headers TEXT,
    created_at INTEGER NOT NULL,
    available_at INTEGER,  -- 0: now; a time: the end of a lease or a back-off; NULL: stopped by an incident
    leased INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    lost_leases INTEGER NOT NULL,
    worker TEXT,
    error_message TEXT
);
CREATE INDEX jobs_by_instance ON jobs (instance_key);
CREATE INDEX jobs_by_type ON jobs (type_digest, available_at);

CREATE TABLE timers (
    key INTEGER PRIMARY KEY,
    element_key INTEGER NOT NULL,  -- the owner
    instance_key INTEGER NOT NULL,
    root_key INTEGER NOT NULL,
    element_id TEXT NOT NULL,  -- the event
    due_at INTEGER NOT NULL,
    remaining INTEGER,
    schedule TEXT NOT NULL
);
CREATE INDEX timers_by_instance ON timers (instance_key);
CREATE INDEX timers_by_due_time ON timers (due_at);

CREATE TABLE subscriptions (
    key INTEGER PRIMARY KEY,
    element_key INTEGER NOT NULL,  -- the owner
    instance_key INTEGER NOT NULL,
    root_key INTEGER NOT NULL,
    element_id TEXT NOT NULL,  -- the event
    process_id TEXT NOT NULL,
    kind TEXT NOT NULL,  -- MESSAGE, SIGNAL or CONDITION
    opened_at INTEGER NOT NULL,
    name TEXT NOT NULL,
    correlation_key TEXT NOT NULL,
    likeness TEXT  -- of a message's key, or of a signal's name
);
CREATE INDEX subscriptions_by_instance ON subscriptions (instance_key);
CREATE INDEX subscriptions_by_likeness ON subscriptions (likeness);

CREATE TABLE incidents (
    key INTEGER PRIMARY KEY,
    element_key INTEGER NOT NULL,
    instance_key INTEGER NOT NULL,
    root_key INTEGER NOT NULL,
    element_id TEXT NOT NULL,
    error_type TEXT NOT NULL,
    step TEXT,
    job_key INTEGER,
    job_type TEXT,
    created_at INTEGER NOT NULL,
    resolved_at INTEGER,
    expression TEXT,
    message TEXT NOT NULL
);
CREATE INDEX incidents_by_instance ON incidents (instance_key, resolved_at);
CREATE INDEX incidents_open ON incidents (key) WHERE resolved_at IS NULL;

CREATE TABLE user_tasks (
    key INTEGER PRIMARY KEY,
    element_key INTEGER NOT NULL,
    instance_key INTEGER NOT NULL,
    root_key INTEGER NOT NULL,
    element_id TEXT NOT NULL,
    name TEXT,
    state TEXT NOT NULL,
    assignee TEXT,
    candidate_users TEXT NOT NULL,
    candidate_groups TEXT NOT NULL,
    due_date INTEGER,
    follow_up_date INTEGER,
    priority INTEGER NOT NULL,
    form_id TEXT,
    form_key INTEGER,
    external_form_reference TEXT,
    headers TEXT,
    created_at INTEGER NOT NULL,
    ended_at INTEGER,
    transition TEXT
);
CREATE INDEX user_tasks_by_instance ON user_tasks (instance_key, ended_at);
CREATE INDEX user_tasks_open ON user_tasks (key) WHERE ended_at IS NULL;

-- Every publish. The buffer is those that have not expired.
CREATE TABLE messages (
    key INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    correlation_key TEXT NOT NULL,
    likeness TEXT NOT NULL,
    message_id TEXT,
    id_digest INTEGER,
    published_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    variables TEXT  -- NULL if it was never buffered
);
CREATE INDEX messages_by_likeness ON messages (likeness, expires_at);
CREATE INDEX messages_by_id ON messages (id_digest) WHERE id_digest IS NOT NULL;

CREATE TABLE deliveries (
    message_key INTEGER NOT NULL,
    process_id TEXT NOT NULL,
    instance_key INTEGER NOT NULL,
    element_id TEXT NOT NULL,
    delivered_at INTEGER NOT NULL,
    PRIMARY KEY (message_key, process_id)
) WITHOUT ROWID;

-- The correlation keys that started instances which are still active, as a digest with the process id.
CREATE TABLE start_keys (digest INTEGER PRIMARY KEY, instance_key INTEGER NOT NULL);

-- The correlation keys that active instances would give, or would have given, had they reached their waits.
CREATE TABLE expected_keys (
    instance_key INTEGER NOT NULL,
    likeness TEXT NOT NULL,
    PRIMARY KEY (instance_key, likeness)
) WITHOUT ROWID;
CREATE INDEX expected_keys_by_likeness ON expected_keys (likeness);

CREATE TABLE decision_evaluations (
    key INTEGER PRIMARY KEY,
    definition_key INTEGER NOT NULL,
    instance_key INTEGER,
    root_key INTEGER,
    element_key INTEGER,
    evaluated_at INTEGER NOT NULL,
    failure TEXT,
    evaluation TEXT NOT NULL
);
CREATE INDEX decision_evaluations_by_instance ON decision_evaluations (instance_key);

-- One row for each instance and round. `position` is that of the row's last event.
CREATE TABLE history (
    position INTEGER PRIMARY KEY,
    instance_key INTEGER NOT NULL,
    root_key INTEGER NOT NULL,
    time INTEGER NOT NULL,
    events TEXT NOT NULL
);
CREATE INDEX history_by_instance ON history (instance_key);
