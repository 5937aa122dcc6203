-- Format 1. The tables are those of ../sqlite/schema.sql, which says what they hold. An index here takes at most
-- 2,700 bytes, so text of any length goes into one as a hash; and it does not end with the row's key by itself.

CREATE TABLE flowlane (format bigint NOT NULL, database_id text NOT NULL);
INSERT INTO flowlane VALUES (0, '');

-- The latest commits, against which a round is validated, and from which a node learns what the others have changed.
CREATE TABLE commits (
    number bigint PRIMARY KEY,
    token bigint NOT NULL,  -- random: by it a node knows its own commit after losing the connection
    position bigint NOT NULL,  -- of the last event so far
    next_key bigint NOT NULL,  -- above all keys so far
    slot bigint NOT NULL,
    alters_catalog boolean NOT NULL,
    roots bigint[] NOT NULL,
    marks bigint[] NOT NULL
) WITH (toast_tuple_target = 8160);
INSERT INTO commits VALUES (0, 0, 0, 1, -1, false, '{}', '{}');

CREATE TABLE resources (
    key bigint PRIMARY KEY,
    name text COLLATE "C" NOT NULL,
    digest text COLLATE "C" NOT NULL,
    content text COLLATE "C" NOT NULL
);

CREATE TABLE definitions (
    key bigint PRIMARY KEY,
    kind text COLLATE "C" NOT NULL,
    id text COLLATE "C" NOT NULL,
    version bigint NOT NULL,
    version_tag text COLLATE "C",
    name text COLLATE "C",
    resource_key bigint NOT NULL,
    deployment_key bigint NOT NULL,
    deployed_at bigint NOT NULL,
    triggers text COLLATE "C" NOT NULL,
    deleted bigint NOT NULL
);
CREATE UNIQUE INDEX definitions_by_version ON definitions (kind, hashtextextended(id, 0), version);

CREATE TABLE start_timers (
    key bigint PRIMARY KEY,
    definition_key bigint NOT NULL,
    element_id text COLLATE "C" NOT NULL,
    due_at bigint NOT NULL,
    remaining bigint,
    schedule text COLLATE "C" NOT NULL
);

CREATE TABLE instances (
    key bigint PRIMARY KEY,
    root_key bigint NOT NULL,
    definition_key bigint NOT NULL,
    process_id text COLLATE "C" NOT NULL,
    version bigint NOT NULL,
    state text COLLATE "C" NOT NULL,
    started_at bigint NOT NULL,
    ended_at bigint,
    parent_key bigint,
    caller_key bigint,
    business_id text COLLATE "C",
    business_digest bigint,
    tags text COLLATE "C",
    details text COLLATE "C"
);
CREATE INDEX instances_active ON instances (root_key) WHERE ended_at IS NULL;
CREATE INDEX instances_called ON instances (root_key) WHERE parent_key IS NOT NULL;
CREATE UNIQUE INDEX instances_by_business_id ON instances (business_digest, hashtextextended(process_id, 0))
    WHERE business_digest IS NOT NULL;

CREATE TABLE agendas (
    root_key bigint PRIMARY KEY,
    steps_since_wait bigint NOT NULL,
    turn bigint NOT NULL,
    steps text COLLATE "C" NOT NULL
);
CREATE INDEX agendas_by_turn ON agendas (turn);

CREATE TABLE element_instances (
    key bigint PRIMARY KEY,
    instance_key bigint NOT NULL,
    root_key bigint NOT NULL,
    parent_scope_key bigint,
    element_id text COLLATE "C" NOT NULL,
    element_type text COLLATE "C" NOT NULL,
    name text COLLATE "C",
    phase text COLLATE "C" NOT NULL,
    started_at bigint,
    ended_at bigint,
    details text COLLATE "C"
);
CREATE INDEX elements_by_instance ON element_instances (instance_key, ended_at);

CREATE TABLE variable_instances (
    key bigint PRIMARY KEY,
    scope_key bigint NOT NULL,
    instance_key bigint NOT NULL,
    root_key bigint NOT NULL,
    name text COLLATE "C" NOT NULL,
    value text COLLATE "C" NOT NULL
);
CREATE INDEX variables_by_scope ON variable_instances (scope_key);

CREATE TABLE loop_items (
    scope_key bigint NOT NULL,
    variable_key bigint NOT NULL,
    place bigint NOT NULL,
    root_key bigint NOT NULL,
    value text COLLATE "C" NOT NULL,
    PRIMARY KEY (scope_key, variable_key, place)
);

CREATE TABLE jobs (
    key bigint PRIMARY KEY,
    element_key bigint NOT NULL,
    instance_key bigint NOT NULL,
    root_key bigint NOT NULL,
    type text COLLATE "C" NOT NULL,
    type_digest bigint NOT NULL,
    retries bigint NOT NULL,
    kind text COLLATE "C" NOT NULL,
    listener_event text COLLATE "C",
    headers text COLLATE "C",
    created_at bigint NOT NULL,
    available_at bigint,
    leased bigint NOT NULL,
    attempts bigint NOT NULL,
    failures bigint NOT NULL,
    lost_leases bigint NOT NULL,
    worker text COLLATE "C",
    error_message text COLLATE "C"
);
CREATE INDEX jobs_by_instance ON jobs (instance_key);
CREATE INDEX jobs_by_type ON jobs (type_digest, available_at, key);

CREATE TABLE timers (
    key bigint PRIMARY KEY,
    element_key bigint NOT NULL,
    instance_key bigint NOT NULL,
    root_key bigint NOT NULL,
    element_id text COLLATE "C" NOT NULL,
    due_at bigint NOT NULL,
    remaining bigint,
    schedule text COLLATE "C" NOT NULL
);
CREATE INDEX timers_by_instance ON timers (instance_key);
CREATE INDEX timers_by_due_time ON timers (due_at, key);

CREATE TABLE subscriptions (
    key bigint PRIMARY KEY,
    element_key bigint NOT NULL,
    instance_key bigint NOT NULL,
    root_key bigint NOT NULL,
    element_id text COLLATE "C" NOT NULL,
    process_id text COLLATE "C" NOT NULL,
    kind text COLLATE "C" NOT NULL,
    opened_at bigint NOT NULL,
    name text COLLATE "C" NOT NULL,
    correlation_key text COLLATE "C" NOT NULL,
    likeness text COLLATE "C"
);
CREATE INDEX subscriptions_by_instance ON subscriptions (instance_key);
CREATE INDEX subscriptions_by_likeness ON subscriptions (likeness);

CREATE TABLE incidents (
    key bigint PRIMARY KEY,
    element_key bigint NOT NULL,
    instance_key bigint NOT NULL,
    root_key bigint NOT NULL,
    element_id text COLLATE "C" NOT NULL,
    error_type text COLLATE "C" NOT NULL,
    step text COLLATE "C",
    job_key bigint,
    job_type text COLLATE "C",
    created_at bigint NOT NULL,
    resolved_at bigint,
    expression text COLLATE "C",
    message text COLLATE "C" NOT NULL
);
CREATE INDEX incidents_by_instance ON incidents (instance_key, resolved_at);
CREATE INDEX incidents_open ON incidents (key) WHERE resolved_at IS NULL;

CREATE TABLE user_tasks (
    key bigint PRIMARY KEY,
    element_key bigint NOT NULL,
    instance_key bigint NOT NULL,
    root_key bigint NOT NULL,
    element_id text COLLATE "C" NOT NULL,
    name text COLLATE "C",
    state text COLLATE "C" NOT NULL,
    assignee text COLLATE "C",
    candidate_users text COLLATE "C" NOT NULL,
    candidate_groups text COLLATE "C" NOT NULL,
    due_date bigint,
    follow_up_date bigint,
    priority bigint NOT NULL,
    form_id text COLLATE "C",
    form_key bigint,
    external_form_reference text COLLATE "C",
    headers text COLLATE "C",
    created_at bigint NOT NULL,
    ended_at bigint,
    transition text COLLATE "C"
);
CREATE INDEX user_tasks_by_instance ON user_tasks (instance_key, ended_at);
CREATE INDEX user_tasks_open ON user_tasks (key) WHERE ended_at IS NULL;

CREATE TABLE messages (
    key bigint PRIMARY KEY,
    name text COLLATE "C" NOT NULL,
    correlation_key text COLLATE "C" NOT NULL,
    likeness text COLLATE "C" NOT NULL,
    message_id text COLLATE "C",
    id_digest bigint,
    published_at bigint NOT NULL,
    expires_at bigint NOT NULL,
    variables text COLLATE "C"
);
CREATE INDEX messages_by_likeness ON messages (likeness, expires_at);
CREATE INDEX messages_by_id ON messages (id_digest) WHERE id_digest IS NOT NULL;

CREATE TABLE deliveries (
    message_key bigint NOT NULL,
    process_id text COLLATE "C" NOT NULL,
    instance_key bigint NOT NULL,
    element_id text COLLATE "C" NOT NULL,
    delivered_at bigint NOT NULL
);
CREATE UNIQUE INDEX deliveries_by_message ON deliveries (message_key, hashtextextended(process_id, 0));

CREATE TABLE start_keys (digest bigint PRIMARY KEY, instance_key bigint NOT NULL);

CREATE TABLE expected_keys (
    instance_key bigint NOT NULL,
    likeness text COLLATE "C" NOT NULL,
    PRIMARY KEY (instance_key, likeness)
);
CREATE INDEX expected_keys_by_likeness ON expected_keys (likeness);

CREATE TABLE decision_evaluations (
    key bigint PRIMARY KEY,
    definition_key bigint NOT NULL,
    instance_key bigint,
    root_key bigint,
    element_key bigint,
    evaluated_at bigint NOT NULL,
    failure text COLLATE "C",
    evaluation text COLLATE "C" NOT NULL
);
CREATE INDEX decision_evaluations_by_instance ON decision_evaluations (instance_key);

CREATE TABLE history (
    position bigint PRIMARY KEY,
    instance_key bigint NOT NULL,
    root_key bigint NOT NULL,
    time bigint NOT NULL,
    events text COLLATE "C" NOT NULL
);
CREATE INDEX history_by_instance ON history (instance_key, position);
