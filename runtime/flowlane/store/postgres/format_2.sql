-- From format 1 to format 2.

-- NULL marks a version that was deployed in format 1. Its timers count in UTC.
ALTER TABLE definitions ADD COLUMN timezone text COLLATE "C";

-- Where these tables stood when they were last written. If that is no longer so, they may have gone back in time.
ALTER TABLE flowlane ADD COLUMN lineage text;

-- ../sqlite/format_2.sql says what the rest holds.
ALTER TABLE commits ADD COLUMN summary text;
ALTER TABLE jobs ADD COLUMN nonce bigint;

CREATE TABLE buffer_cursors (digest bigint PRIMARY KEY, message_key bigint NOT NULL);
CREATE INDEX buffer_cursors_by_message ON buffer_cursors (message_key);
CREATE INDEX messages_in_order ON messages (likeness, key) WHERE expires_at > published_at;

CREATE TABLE signals (key bigint PRIMARY KEY, name text COLLATE "C" NOT NULL, variables text COLLATE "C" NOT NULL);
CREATE TABLE signal_receivers (
    root_key bigint NOT NULL,
    signal_key bigint NOT NULL,
    subscription_key bigint NOT NULL,
    PRIMARY KEY (root_key, signal_key, subscription_key)
);
CREATE INDEX signal_receivers_by_signal ON signal_receivers (signal_key);

CREATE TABLE requests (
    key bigint PRIMARY KEY,
    id text COLLATE "C" NOT NULL,
    recorded_at bigint NOT NULL,
    refusal text COLLATE "C"
);
CREATE INDEX requests_by_id ON requests (id);
CREATE INDEX requests_by_age ON requests (recorded_at);

ALTER TABLE instances ADD COLUMN suspended_at bigint;
ALTER TABLE jobs ADD COLUMN suspended bigint NOT NULL DEFAULT 0;
ALTER TABLE timers ADD COLUMN suspended bigint NOT NULL DEFAULT 0;
DROP INDEX timers_by_due_time;
CREATE INDEX timers_by_due_time ON timers (due_at, key) WHERE suspended = 0;
ALTER TABLE agendas ADD COLUMN held text COLLATE "C";

ALTER TABLE jobs ADD COLUMN priority bigint NOT NULL DEFAULT 0;
DROP INDEX jobs_by_type;
CREATE INDEX jobs_by_type ON jobs (type_digest, suspended, available_at, priority DESC, key);
CREATE INDEX jobs_leased ON jobs (type_digest) WHERE leased = 1;

CREATE TABLE throttles (
    type_digest bigint PRIMARY KEY,
    job_type text COLLATE "C" NOT NULL,
    rate bigint,
    per_ms bigint NOT NULL,
    concurrency bigint,
    paused bigint NOT NULL
);
CREATE TABLE activations (
    type_digest bigint NOT NULL,
    time bigint NOT NULL,
    total bigint NOT NULL,
    total_before bigint NOT NULL,
    PRIMARY KEY (type_digest, time, total)
);

CREATE TABLE encryption_keys (key bigint PRIMARY KEY, retiring bigint NOT NULL);

ALTER TABLE messages ADD COLUMN trace text COLLATE "C";

ALTER TABLE deliveries ADD COLUMN subscription_key bigint;
ALTER TABLE deliveries ADD COLUMN element_key bigint;

ALTER TABLE subscriptions ADD COLUMN inbound_version bigint;
UPDATE subscriptions SET inbound_version = (SELECT definition_key FROM instances WHERE key = instance_key)
WHERE kind = 'MESSAGE';
CREATE INDEX subscriptions_by_inbound_version ON subscriptions (inbound_version) WHERE inbound_version IS NOT NULL;

CREATE TABLE documents (
    key bigint PRIMARY KEY,
    digest bigint NOT NULL,
    id text COLLATE "C" NOT NULL,
    instance_key bigint,
    expires_at bigint,
    size bigint NOT NULL,
    reference text COLLATE "C" NOT NULL,
    content text COLLATE "C" NOT NULL
);
CREATE INDEX documents_by_id ON documents (digest);
CREATE INDEX documents_by_instance ON documents (instance_key) WHERE instance_key IS NOT NULL;
CREATE INDEX documents_by_expiry ON documents (expires_at) WHERE expires_at IS NOT NULL;

ALTER TABLE user_tasks ADD COLUMN closed_by text COLLATE "C";
ALTER TABLE user_tasks ADD COLUMN denial text COLLATE "C";

CREATE TABLE job_tasks (
    element_key bigint NOT NULL,
    instance_key bigint NOT NULL,
    root_key bigint NOT NULL,
    key bigint PRIMARY KEY,
    element_id text COLLATE "C" NOT NULL,
    name text COLLATE "C",
    state text COLLATE "C" NOT NULL,
    assignee text COLLATE "C",
    candidate_users text COLLATE "C" NOT NULL,
    candidate_groups text COLLATE "C" NOT NULL,
    due_date bigint,
    follow_up_date bigint,
    form_key bigint,
    created_at bigint NOT NULL,
    closed_by text COLLATE "C",
    ended_at bigint
);
CREATE INDEX job_tasks_by_instance ON job_tasks (instance_key, ended_at);
CREATE INDEX job_tasks_open ON job_tasks (key) WHERE ended_at IS NULL;
INSERT INTO job_tasks
SELECT element_key, instance_key, root_key, key, element_id, name, 'CREATED', assignee,
    coalesce(replace(replace(replace(users, '["', '[' || chr(10) || '"'),
        '","', '"' || chr(10) || ',' || chr(10) || '"'), '"]', '"' || chr(10) || ']'), '[]'),
    coalesce(replace(replace(replace(teams, '["', '[' || chr(10) || '"'),
        '","', '"' || chr(10) || ',' || chr(10) || '"'), '"]', '"' || chr(10) || ']'), '[]'),
    (1000 * extract(epoch FROM substring(due FROM '^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[-+](?:0\d|1[0-4]):\d\d)')
        ::timestamptz))::bigint,
    (1000 * extract(epoch FROM substring(follow_up FROM '^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[-+](?:0\d|1[0-4]):\d\d)')
        ::timestamptz))::bigint,
    (SELECT d.key FROM definitions d WHERE d.kind = 'FORM' AND d.key::text = form),
    created_at, NULL, NULL
FROM (
    SELECT j.element_key, j.instance_key, j.root_key, j.key, j.created_at, e.element_id, e.name,
        replace(j.headers, '\u0000', '\ufffd')::json ->> 'io.camunda.zeebe:assignee' AS assignee,
        replace(j.headers, '\u0000', '\ufffd')::json ->> 'io.camunda.zeebe:candidateUsers' AS users,
        replace(j.headers, '\u0000', '\ufffd')::json ->> 'io.camunda.zeebe:candidateGroups' AS teams,
        replace(j.headers, '\u0000', '\ufffd')::json ->> 'io.camunda.zeebe:dueDate' AS due,
        replace(j.headers, '\u0000', '\ufffd')::json ->> 'io.camunda.zeebe:followUpDate' AS follow_up,
        replace(j.headers, '\u0000', '\ufffd')::json ->> 'io.camunda.zeebe:formKey' AS form
    FROM jobs j JOIN element_instances e ON e.key = j.element_key
    WHERE j.type = 'io.camunda.zeebe:userTask' AND j.listener_event IS NULL AND e.element_type = 'USER_TASK'
) tasks;
