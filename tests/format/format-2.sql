-- Written by write_postgres_fixture.py, and never changed. Run it with an empty schema first in the search path.
-- It has no functions, since each release adds its own.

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

DELETE FROM activations;
INSERT INTO activations VALUES
(2098440966289848334, 1893456000000, 1, 0);

DELETE FROM agendas;
INSERT INTO agendas VALUES
(21160, 0, 0, E'[]', E'[[["COMPLETE",21352]]]'),
(31947, 4, 32139, E'[["FINISH",32075]]', NULL);

DELETE FROM buffer_cursors;
INSERT INTO buffer_cursors VALUES
(-1581222989211773461, 31016);

DELETE FROM commits;
INSERT INTO commits VALUES
(0, 0, 0, 1, -1, False, '{}', '{}', NULL),
(1, 8319566156967371075, 0, 5864, 40, True, '{}', '{}', E'{}'),
(2, 6897528343060570878, 10, 6312, 40, False, '{5928}', '{7513978103323655155}', E'{}'),
(3, 7880056722936665065, 17, 6696, 40, False, '{6376}', '{-4781318605021920775}', E'{"jobs":{"work":0}}'),
(4, 3372993839279300473, 24, 7080, 40, False, '{6760}', '{1419135947778945277}', E'{"jobs":{"leased":0}}'),
(5, 390566878545580303, 31, 7464, 40, False, '{7144}', '{977008729513772623}', E'{"jobs":{"work":0}}'),
(6, 2201472393855001536, 38, 7848, 40, False, '{7528}', '{5932065200487883608}', E'{"jobs":{"work":0}}'),
(7, 1262948824992253168, 45, 8232, 40, False, '{7912}', '{1908858047173135566}', E'{"jobs":{"work":0}}'),
(8, 2742260788209152364, 53, 8616, 40, False, '{8296}', '{-719021787283887005}', E'{"outcomes":[8296]}'),
(9, 3982351034084042574, 60, 9000, 40, False, '{8680}', '{222926027126075883}', E'{"jobs":{"work":0}}'),
(10, 2475412092902869335, 67, 9384, 40, False, '{9064}', '{-2808427752187964453,1475370887228281619}', E'{}'),
(11, 1395438287234211524, 74, 9768, 40, False, '{9448}', '{-6530398914260864287}', E'{"due_at":1893459600000}'),
(12, 179821665731163528, 81, 10152, 40, False, '{9832}', '{4730037434187105568,-5348765498702461224}', E'{}'),
(13, 1467384670203104214, 88, 10536, 40, False, '{10216}', '{-5785044556422375606}', E'{}'),
(14, 4058180031976893165, 96, 10984, 40, False, '{10600}', '{-5079562985509818541,532623439746860923}', E'{"due_at":1893459600000}'),
(15, 7298193574550318342, 104, 11432, 40, False, '{11048}', '{-1099714309763880779}', E'{"due_at":1893456060000}'),
(16, 8969891182498449718, 111, 11816, 40, False, '{11496}', '{-1117005924759311886}', E'{"jobs":{"work":0}}'),
(17, 4151843471063389118, 119, 12200, 40, False, '{11880}', '{-8675536836433400928}', E'{}'),
(18, 233432715065774209, 127, 12584, 40, False, '{12264}', '{3441975579952373814}', E'{}'),
(19, 4689882422849007412, 136, 13032, 40, False, '{12648}', '{-5976188128352052148,-1097474255831736676}', E'{}'),
(20, 4932920868290753353, 145, 13480, 40, False, '{13096}', '{-6081612369084460446,-1342832605594473137}', E'{}'),
(21, 5568282729386325589, 153, 13864, 40, False, '{13544}', '{-4516604345019167030}', E'{}'),
(22, 1053810653975073751, 160, 14248, 40, False, '{13928}', '{-4705917765414629137}', E'{"jobs":{"work":0}}'),
(23, 7820179371912658714, 167, 14632, 40, False, '{14312}', '{6771540570119476763}', E'{"jobs":{"work":0}}'),
(24, 513105046900064322, 178, 15080, 40, False, '{14696}', '{-1757090205612233356}', E'{"jobs":{"work":0}}'),
(25, 6389391433360765566, 189, 15528, 40, False, '{15144}', '{-4326999527828135219}', E'{"jobs":{"work":0}}'),
(26, 5740920716184087790, 208, 16680, 40, False, '{15592}', '{6971877288395355954}', E'{"jobs":{"work":0}}'),
(27, 5010118100413211708, 219, 17320, 40, False, '{16744}', '{5200721595222414802}', E'{"jobs":{"work":0}}'),
(28, 8128902383211399168, 229, 17768, 40, False, '{17384}', '{628720355028957143}', E'{"jobs":{"work":0}}'),
(29, 6320811477902365537, 245, 18408, 40, False, '{17832}', '{3314598410009070371}', E'{"jobs":{"work":0}}'),
(30, 5727516608885481668, 271, 19816, 40, False, '{18472}', '{1728206183188123052}', E'{"jobs":{"work":0}}'),
(31, 5715547878895668388, 280, 20328, 40, False, '{19880}', '{-766461300939102714}', E'{"jobs":{"work":0}}'),
(32, 6986647852101717392, 287, 20712, 40, False, '{20392}', '{368848437535806673}', E'{"jobs":{"work":0}}'),
(33, 1916660009810226922, 294, 21096, 40, False, '{20776}', '{-1669869759908449750}', E'{"jobs":{"io.camunda.zeebe:userTask":0}}'),
(34, 4047310728961488974, 301, 21480, 40, False, '{21160}', '{-1856349816408383152,5722399613956607221}', E'{}'),
(35, 273226071318594887, 308, 21864, 40, False, '{21544}', '{6947749096291974241}', E'{"jobs":{"throttled":0}}'),
(36, 3516268719139971915, 315, 22248, 40, False, '{21928}', '{4103569640707077538}', E'{"jobs":{"work":0}}'),
(37, 7023295549097916892, 322, 22632, 40, False, '{22312}', '{172034487757184995,-1846927696827895819}', E'{}'),
(38, 1558597388780935505, 329, 23016, 40, False, '{22696}', '{172034487757184995,-935987429503190388}', E'{}'),
(39, 459375908127763994, 330, 23080, 40, False, '{6760}', '{}', E'{"jobs":{"leased":1893456300000}}'),
(40, 5810992525939308006, 331, 23144, 40, False, '{7144}', '{}', E'{"jobs":{"work":1893456600000}}'),
(41, 7315255319447678677, 333, 23272, 40, False, '{7528}', '{}', E'{"outcomes":[7528]}'),
(42, 7736283747228215601, 336, 23400, 40, False, '{7912}', '{}', E'{"outcomes":[7912]}'),
(43, 8554352607067719316, 340, 23592, 40, False, '{8680}', '{}', E'{"outcomes":[8680]}'),
(44, 1889200406966662767, 343, 23656, 40, False, '{15592}', '{}', E'{}'),
(45, 4305143143938546465, 350, 23976, 40, False, '{16744}', '{}', E'{"jobs":{"work":0}}'),
(46, 7411868968878112584, 354, 24232, 40, False, '{19880}', '{}', E'{"jobs":{"work":0}}'),
(47, 4140635439718050371, 355, 24360, 40, False, '{12264}', '{}', E'{"jobs":{"work":0}}'),
(48, 5098619175367529860, 356, 24488, 40, False, '{13544}', '{}', E'{"jobs":{"work":0}}'),
(49, 3350214705430868874, 356, 24616, 40, False, '{}', '{5371912527071180128,-6996758168215363890}', E'{}'),
(50, 6012708319681332086, 359, 24808, 40, False, '{12648}', '{6856654205339640838,5786209297693332975}', E'{"jobs":{"work":0}}'),
(51, 5389070845238828687, 362, 25000, 40, False, '{13096}', '{4091243865775136303,2547509268883079947}', E'{"jobs":{"work":0}}'),
(52, 7669335611381749436, 371, 25512, 40, False, '{25128}', '{-7383420673653849451,6905970538533014107}', E'{"jobs":{"work":0}}'),
(53, 8073246286042112371, 371, 25640, 40, False, '{}', '{-7383420673653849451}', E'{}'),
(54, 5953284039531849069, 372, 25704, 40, False, '{20776}', '{}', E'{}'),
(55, 2963899754248248158, 373, 25768, 40, False, '{21160}', '{}', E'{}'),
(56, 7491464917723354560, 373, 25832, 40, True, '{}', '{}', E'{"jobs":{"throttled":0}}'),
(57, 7523587469476720565, 374, 25896, 40, False, '{21544}', '{-1036484141160562898}', E'{"jobs":{"throttled":1893456300000}}'),
(58, 6680544643677549703, 375, 25960, 40, False, '{21544}', '{}', E'{"jobs":{"throttled":0}}'),
(59, 6397071695476314323, 375, 26088, 40, False, '{}', '{-575762522794774653}', E'{}'),
(60, 6375249421760896710, 375, 26216, 40, False, '{}', '{-575762522794774653}', E'{}'),
(61, 6628389033406029280, 375, 26344, 40, False, '{}', '{-575762522794774653}', E'{}'),
(62, 1485565625881034035, 375, 26472, 40, False, '{}', '{-575762522794774653}', E'{}'),
(63, 2605567386915185482, 375, 26600, 40, False, '{}', '{-575762522794774653}', E'{}'),
(64, 7485035030599485351, 375, 26728, 40, False, '{}', '{-575762522794774653}', E'{}'),
(65, 7066496207190727108, 375, 26856, 40, False, '{}', '{-575762522794774653}', E'{}'),
(66, 3660820019326639688, 375, 26984, 40, False, '{}', '{-575762522794774653}', E'{}'),
(67, 1010666529461528646, 375, 27112, 40, False, '{}', '{-575762522794774653}', E'{}'),
(68, 1459715277856628664, 375, 27240, 40, False, '{}', '{-575762522794774653}', E'{}'),
(69, 7772077895649705263, 375, 27368, 40, False, '{}', '{-575762522794774653}', E'{}'),
(70, 2546564813776824026, 375, 27496, 40, False, '{}', '{-575762522794774653}', E'{}'),
(71, 6656805030139985640, 375, 27624, 40, False, '{}', '{-575762522794774653}', E'{}'),
(72, 8783626483447279312, 375, 27752, 40, False, '{}', '{-575762522794774653}', E'{}'),
(73, 8064674732496601013, 375, 27880, 40, False, '{}', '{-575762522794774653}', E'{}'),
(74, 1819497332245527576, 375, 28008, 40, False, '{}', '{-575762522794774653}', E'{}'),
(75, 5667618934380432067, 375, 28136, 40, False, '{}', '{-575762522794774653}', E'{}'),
(76, 8941487226318674985, 375, 28264, 40, False, '{}', '{-575762522794774653}', E'{}'),
(77, 4667166924918917970, 375, 28392, 40, False, '{}', '{-575762522794774653}', E'{}'),
(78, 5376394057622879296, 375, 28520, 40, False, '{}', '{-575762522794774653}', E'{}'),
(79, 7620410827876248655, 375, 28648, 40, False, '{}', '{-575762522794774653}', E'{}'),
(80, 6571314943932416349, 375, 28776, 40, False, '{}', '{-575762522794774653}', E'{}'),
(81, 5875602892921801600, 375, 28904, 40, False, '{}', '{-575762522794774653}', E'{}'),
(82, 5745727708061505537, 375, 29032, 40, False, '{}', '{-575762522794774653}', E'{}'),
(83, 1832144498133516295, 375, 29160, 40, False, '{}', '{-575762522794774653}', E'{}'),
(84, 298418756326227177, 375, 29288, 40, False, '{}', '{-575762522794774653}', E'{}'),
(85, 5196320639380514191, 375, 29416, 40, False, '{}', '{-575762522794774653}', E'{}'),
(86, 953366528136566814, 375, 29544, 40, False, '{}', '{-575762522794774653}', E'{}'),
(87, 3270419115391955139, 375, 29672, 40, False, '{}', '{-575762522794774653}', E'{}'),
(88, 1927212600116145775, 375, 29800, 40, False, '{}', '{-575762522794774653}', E'{}'),
(89, 1520126733496776657, 375, 29928, 40, False, '{}', '{-575762522794774653}', E'{}'),
(90, 757996140984805009, 375, 30056, 40, False, '{}', '{-575762522794774653}', E'{}'),
(91, 1117114131930482781, 375, 30184, 40, False, '{}', '{-575762522794774653}', E'{}'),
(92, 8630459277179948864, 375, 30312, 40, False, '{}', '{-575762522794774653}', E'{}'),
(93, 8396331069099458836, 375, 30440, 40, False, '{}', '{-575762522794774653}', E'{}'),
(94, 809070669956787144, 375, 30568, 40, False, '{}', '{-575762522794774653}', E'{}'),
(95, 5840813046254385693, 375, 30696, 40, False, '{}', '{-575762522794774653}', E'{}'),
(96, 1386825506278825317, 375, 30824, 40, False, '{}', '{-575762522794774653}', E'{}'),
(97, 9162468505251517770, 375, 30952, 40, False, '{}', '{-575762522794774653}', E'{}'),
(98, 4506155654945422182, 375, 31080, 40, False, '{}', '{-575762522794774653}', E'{}'),
(99, 2171613430819495856, 386, 31464, 40, False, '{11048,21928}', '{-8233920254303292269,2000034796745441049}', E'{"due_at":1893456120000}'),
(100, 4287631231105731963, 388, 31598, 46, True, '{21160}', '{-6455292310403920109,-341347056373209301}', E'{}'),
(101, 1736793952176931463, 388, 31726, 46, False, '{}', '{4070103011454510021}', E'{}'),
(102, 129540254780807683, 389, 31854, 46, False, '{20776}', '{}', E'{}'),
(103, 6469454294825139655, 394, 32203, 11, False, '{22312,31947,22696}', '{2884818784601900168}', E'{"due_at":0,"stores_signal":true}');

DELETE FROM decision_evaluations;
INSERT INTO decision_evaluations VALUES
(6184, 5608, 5928, 5928, 6120, 1893456000000, NULL, E'{"output":42,"failure":null,"failed_decision_id":null,"decisions":[{"decision_id":"d","name":"D","kind":"LITERAL_EXPRESSION","output":42,"inputs":[],"matched_rules":[]}]}');

DELETE FROM definitions;
INSERT INTO definitions VALUES
(168, E'PROCESS', E'finished', 1, NULL, NULL, 104, 40, 1893456000000, E'[]', 0, E'UTC'),
(296, E'PROCESS', E'job', 1, NULL, NULL, 232, 40, 1893456000000, E'[]', 0, E'UTC'),
(424, E'PROCESS', E'leased', 1, NULL, NULL, 360, 40, 1893456000000, E'[]', 0, E'UTC'),
(552, E'PROCESS', E'backing_off', 1, NULL, NULL, 488, 40, 1893456000000, E'[]', 0, E'UTC'),
(680, E'PROCESS', E'out_of_retries', 1, NULL, NULL, 616, 40, 1893456000000, E'[]', 0, E'UTC'),
(808, E'PROCESS', E'uncaught_error', 1, NULL, NULL, 744, 40, 1893456000000, E'[]', 0, E'UTC'),
(936, E'PROCESS', E'failed_input', 1, NULL, NULL, 872, 40, 1893456000000, E'[]', 0, E'UTC'),
(1064, E'PROCESS', E'failed_output', 1, NULL, NULL, 1000, 40, 1893456000000, E'[]', 0, E'UTC'),
(1192, E'PROCESS', E'message', 1, NULL, NULL, 1128, 40, 1893456000000, E'[]', 0, E'UTC'),
(1320, E'PROCESS', E'timer', 1, NULL, NULL, 1256, 40, 1893456000000, E'[]', 0, E'UTC'),
(1448, E'PROCESS', E'signal', 1, NULL, NULL, 1384, 40, 1893456000000, E'[]', 0, E'UTC'),
(1576, E'PROCESS', E'condition', 1, NULL, NULL, 1512, 40, 1893456000000, E'[]', 0, E'UTC'),
(1704, E'PROCESS', E'race', 1, NULL, NULL, 1640, 40, 1893456000000, E'[]', 0, E'UTC'),
(1832, E'PROCESS', E'cycle', 1, NULL, NULL, 1768, 40, 1893456000000, E'[]', 0, E'UTC'),
(1960, E'PROCESS', E'buffered_message', 1, NULL, NULL, 1896, 40, 1893456000000, E'[]', 0, E'UTC'),
(2088, E'PROCESS', E'user_task', 1, NULL, NULL, 2024, 40, 1893456000000, E'[]', 0, E'UTC'),
(2216, E'PROCESS', E'completing_task', 1, NULL, NULL, 2152, 40, 1893456000000, E'[]', 0, E'UTC'),
(2344, E'PROCESS', E'interrupted_task', 1, NULL, NULL, 2280, 40, 1893456000000, E'[]', 0, E'UTC'),
(2472, E'PROCESS', E'interrupted_scope', 1, NULL, NULL, 2408, 40, 1893456000000, E'[]', 0, E'UTC'),
(2600, E'PROCESS', E'cancelled', 1, NULL, NULL, 2536, 40, 1893456000000, E'[]', 0, E'UTC'),
(2728, E'PROCESS', E'start_listener', 1, NULL, NULL, 2664, 40, 1893456000000, E'[]', 0, E'UTC'),
(2856, E'PROCESS', E'end_listener', 1, NULL, NULL, 2792, 40, 1893456000000, E'[]', 0, E'UTC'),
(2984, E'PROCESS', E'parallel_join', 1, NULL, NULL, 2920, 40, 1893456000000, E'[]', 0, E'UTC'),
(3112, E'PROCESS', E'inclusive_join', 1, NULL, NULL, 3048, 40, 1893456000000, E'[]', 0, E'UTC'),
(3240, E'PROCESS', E'parallel_loop', 1, NULL, NULL, 3176, 40, 1893456000000, E'[]', 0, E'UTC'),
(3368, E'PROCESS', E'sequential_loop', 1, NULL, NULL, 3304, 40, 1893456000000, E'[]', 0, E'UTC'),
(3496, E'PROCESS', E'compensable', 1, NULL, NULL, 3432, 40, 1893456000000, E'[]', 0, E'UTC'),
(3624, E'PROCESS', E'compensating', 1, NULL, NULL, 3560, 40, 1893456000000, E'[]', 0, E'UTC'),
(3752, E'PROCESS', E'calling', 1, NULL, NULL, 3688, 40, 1893456000000, E'[]', 0, E'UTC'),
(3880, E'PROCESS', E'ad_hoc', 1, NULL, NULL, 3816, 40, 1893456000000, E'[]', 0, E'UTC'),
(4008, E'PROCESS', E'terminate_after', 1, NULL, NULL, 3944, 40, 1893456000000, E'[]', 0, E'UTC'),
(4136, E'PROCESS', E'job_task', 1, NULL, NULL, 4072, 40, 1893456000000, E'[]', 0, E'UTC'),
(4264, E'PROCESS', E'suspended', 1, NULL, NULL, 4200, 40, 1893456000000, E'[]', 0, E'UTC'),
(4392, E'PROCESS', E'throttled', 1, NULL, NULL, 4328, 40, 1893456000000, E'[]', 0, E'UTC'),
(4520, E'PROCESS', E'passed_over', 1, NULL, NULL, 4456, 40, 1893456000000, E'[]', 0, E'UTC'),
(4648, E'PROCESS', E'staged_one', 1, NULL, NULL, 4584, 40, 1893456000000, E'[]', 0, E'UTC'),
(4776, E'PROCESS', E'staged_two', 1, NULL, NULL, 4712, 40, 1893456000000, E'[]', 0, E'UTC'),
(4904, E'PROCESS', E'agenda', 1, NULL, NULL, 4840, 40, 1893456000000, E'[]', 0, E'UTC'),
(5032, E'PROCESS', E'by_message', 1, NULL, NULL, 4968, 40, 1893456000000, E'[["MESSAGE","ordered","start"]]', 0, E'UTC'),
(5160, E'PROCESS', E'by_signal', 1, NULL, NULL, 5096, 40, 1893456000000, E'[["SIGNAL","opened","start"]]', 0, E'UTC'),
(5288, E'PROCESS', E'by_timer', 1, NULL, NULL, 5224, 40, 1893456000000, E'[]', 0, E'UTC'),
(5480, E'PROCESS', E'by_condition', 1, NULL, NULL, 5416, 40, 1893456000000, E'[["CONDITION","","start"]]', 0, E'UTC'),
(5608, E'DECISION', E'd', 1, NULL, E'D', 5544, 40, 1893456000000, E'[]', 0, E'UTC'),
(5672, E'DECISION_GRAPH', E'g', 1, NULL, E'G', 5544, 40, 1893456000000, E'[]', 0, E'UTC'),
(5800, E'FORM', E'form', 1, NULL, NULL, 5736, 40, 1893456000000, E'[]', 0, E'UTC');

DELETE FROM deliveries;
INSERT INTO deliveries VALUES
(24680, E'interrupted_task', 12648, E'b', 1893456000000, 12904, 12840),
(24872, E'interrupted_scope', 13096, E'b', 1893456000000, 13288, 13096),
(25064, E'by_message', 25128, E'start', 1893456000000, NULL, NULL),
(31470, E'suspended', 21160, E'a', 1893456060000, 21416, 21352);

DELETE FROM documents;
INSERT INTO documents VALUES
(31662, -1593036998101229493, E'0544cb7f-7bbe-402d-8fc7-20f73f069704', 20776, NULL, 2, E'$fl1$a387789e41bf$2rMQDVso1m7AVRDKurOQ/q7uM/i6yz58XqmubCHQ+Dh5yG6IgtCZszaPZTWfmVBpuclXaRIY7g4mHCHgU5N5d1c/68ke/uuOHaWvvT57w2DlOCurke5ulwgcwJ03/CCbfOzhg8tW1V9dzNvbhWSrXiwTWHTLPIQ3k+XmsXW0jNfs8248SbMyKRbg08yZjlPn9mD6lNPvBUZrb+mFkEiOC2c62AipybajaNYb/8OXmYvFo31WAHNf/oUYCryZ71pCbqwMFladHBVxVrTe4JAqA23GxCtKyV3jh7dt7uxD+cWiK+gGvGnfto/qkgZ2e0ej58jmqXiwRsThHE2S4Kdd5dKBRXIw6gLycqKM/chHUTZY1rTAonL0igU4EelkmNq3IsKqAbhe4ndCtwxxMwjLjeQJV3Dl2M/kdVmWhr8N+v0M1L/4eFJ2OiRBjTIy5ve60PZg4m+XGgJQhQWklv9hijbEoDJoEZTttui2ZUoRK63PeCMMpnMhKiEpgSZdkSNb5iDN8sGa6He3WVSqS1ovqmPMgxhIUw==', E'$fl1$a387789e41bf$2rMQDVso1m7AVRDKurOQ/jHu4DT2UEq8SI0Xtrp2D3ek/0q16R+MLCfxg60bBSHq');

DELETE FROM element_instances;
INSERT INTO element_instances VALUES
(5928, 5928, 5928, NULL, E'finished', E'PROCESS', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(6056, 5928, 5928, 5928, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(6120, 5928, 5928, 5928, E'a', E'BUSINESS_RULE_TASK', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(6376, 6376, 6376, NULL, E'job', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(6504, 6376, 6376, 6376, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(6568, 6376, 6376, 6376, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(6760, 6760, 6760, NULL, E'leased', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(6888, 6760, 6760, 6760, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(6952, 6760, 6760, 6760, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(7144, 7144, 7144, NULL, E'backing_off', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(7272, 7144, 7144, 7144, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(7336, 7144, 7144, 7144, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(7528, 7528, 7528, NULL, E'out_of_retries', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(7656, 7528, 7528, 7528, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(7720, 7528, 7528, 7528, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(7912, 7912, 7912, NULL, E'uncaught_error', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(8040, 7912, 7912, 7912, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(8104, 7912, 7912, 7912, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(8296, 8296, 8296, NULL, E'failed_input', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(8424, 8296, 8296, 8296, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(8488, 8296, 8296, 8296, E'a', E'SERVICE_TASK', NULL, E'ACTIVATING', 1893456000000, NULL, NULL),
(8680, 8680, 8680, NULL, E'failed_output', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(8808, 8680, 8680, 8680, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(8872, 8680, 8680, 8680, E'a', E'SERVICE_TASK', NULL, E'COMPLETING', 1893456000000, NULL, NULL),
(9064, 9064, 9064, NULL, E'message', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(9192, 9064, 9064, 9064, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(9256, 9064, 9064, 9064, E'a', E'INTERMEDIATE_CATCH_EVENT', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(9448, 9448, 9448, NULL, E'timer', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(9576, 9448, 9448, 9448, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(9640, 9448, 9448, 9448, E'a', E'INTERMEDIATE_CATCH_EVENT', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(9832, 9832, 9832, NULL, E'signal', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(9960, 9832, 9832, 9832, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(10024, 9832, 9832, 9832, E'a', E'INTERMEDIATE_CATCH_EVENT', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(10216, 10216, 10216, NULL, E'condition', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(10344, 10216, 10216, 10216, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(10408, 10216, 10216, 10216, E'a', E'INTERMEDIATE_CATCH_EVENT', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(10600, 10600, 10600, NULL, E'race', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(10728, 10600, 10600, 10600, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(10792, 10600, 10600, 10600, E'a', E'EVENT_BASED_GATEWAY', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(11048, 11048, 11048, NULL, E'cycle', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(11176, 11048, 11048, 11048, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(11304, 11048, 11048, 11048, E'a', E'INTERMEDIATE_CATCH_EVENT', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(11496, 11496, 11496, NULL, E'buffered_message', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(11624, 11496, 11496, 11496, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(11688, 11496, 11496, 11496, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(11880, 11880, 11880, NULL, E'user_task', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(12008, 11880, 11880, 11880, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(12072, 11880, 11880, 11880, E'a', E'USER_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(12264, 12264, 12264, NULL, E'completing_task', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(12392, 12264, 12264, 12264, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(12456, 12264, 12264, 12264, E'a', E'USER_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(12648, 12648, 12648, NULL, E'interrupted_task', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(12776, 12648, 12648, 12648, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(12840, 12648, 12648, 12648, E'a', E'USER_TASK', NULL, E'TERMINATING', 1893456000000, NULL, E'{"via":"b","payload":[{"outcome":"paid"},"MESSAGE"]}'),
(13096, 13096, 13096, NULL, E'interrupted_scope', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"via":"instead","payload":[{"outcome":"paid"},"MESSAGE"],"interrupted":true}'),
(13224, 13096, 13096, 13096, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(13352, 13096, 13096, 13096, E'a', E'USER_TASK', NULL, E'TERMINATING', 1893456000000, NULL, NULL),
(13544, 13544, 13544, NULL, E'cancelled', E'PROCESS', NULL, E'TERMINATING', 1893456000000, NULL, NULL),
(13672, 13544, 13544, 13544, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(13736, 13544, 13544, 13544, E'a', E'USER_TASK', NULL, E'TERMINATING', 1893456000000, NULL, NULL),
(13928, 13928, 13928, NULL, E'start_listener', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(14056, 13928, 13928, 13928, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(14120, 13928, 13928, 13928, E'a', E'TASK', NULL, E'ACTIVATING', 1893456000000, NULL, E'{"stage":2}'),
(14312, 14312, 14312, NULL, E'end_listener', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(14440, 14312, 14312, 14312, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(14504, 14312, 14312, 14312, E'a', E'TASK', NULL, E'COMPLETING', 1893456000000, NULL, E'{"stage":2}'),
(14696, 14696, 14696, NULL, E'parallel_join', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"joins":{"a_join":1}}'),
(14824, 14696, 14696, 14696, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(14888, 14696, 14696, 14696, E'a', E'PARALLEL_GATEWAY', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(14952, 14696, 14696, 14696, E'slow', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(15144, 15144, 15144, NULL, E'inclusive_join', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"joins":{"a_join":1}}'),
(15272, 15144, 15144, 15144, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(15336, 15144, 15144, 15144, E'a', E'PARALLEL_GATEWAY', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(15400, 15144, 15144, 15144, E'slow', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(15592, 15592, 15592, NULL, E'parallel_loop', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(15720, 15592, 15592, 15592, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(15784, 15592, 15592, 15592, E'a', E'MULTI_INSTANCE_BODY', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"loop":[3,1,0]}'),
(15912, 15592, 15592, 15784, E'a', E'SERVICE_TASK', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(15976, 15592, 15592, 15784, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"index":1}'),
(16040, 15592, 15592, 15784, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"index":2}'),
(16744, 16744, 16744, NULL, E'sequential_loop', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(16872, 16744, 16744, 16744, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(16936, 16744, 16744, 16744, E'a', E'MULTI_INSTANCE_BODY', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"loop":[2,1,0]}'),
(17064, 16744, 16744, 16936, E'a', E'SERVICE_TASK', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(17384, 17384, 17384, NULL, E'compensable', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"compensable":[["a","a",1]]}'),
(17512, 17384, 17384, 17384, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(17576, 17384, 17384, 17384, E'a', E'TASK', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(17640, 17384, 17384, 17384, E'b', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(17832, 17832, 17832, NULL, E'compensating', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(17960, 17832, 17832, 17832, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(18024, 17832, 17832, 17832, E'a', E'TASK', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(18088, 17832, 17832, 17832, E'b', E'TASK', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(18152, 17832, 17832, 17832, E'compensate', E'END_EVENT', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"handlers_running":1}'),
(18216, 17832, 17832, 17832, E'undoable', E'BOUNDARY_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(18280, 17832, 17832, 17832, E'undo', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"thrower":18152}'),
(18472, 18472, 18472, NULL, E'calling', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(18600, 18472, 18472, 18472, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(18664, 18472, 18472, 18472, E'a', E'CALL_ACTIVITY', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(18728, 18728, 18472, NULL, E'parallel_loop', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(18856, 18728, 18472, 18728, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(18920, 18728, 18472, 18728, E'a', E'MULTI_INSTANCE_BODY', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"loop":[3,0,0]}'),
(19048, 18728, 18472, 18920, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"index":0}'),
(19112, 18728, 18472, 18920, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"index":1}'),
(19176, 18728, 18472, 18920, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"index":2}'),
(19880, 19880, 19880, NULL, E'ad_hoc', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(20008, 19880, 19880, 19880, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(20072, 19880, 19880, 19880, E'a', E'AD_HOC_SUB_PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(20392, 20392, 20392, NULL, E'terminate_after', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(20520, 20392, 20392, 20392, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(20584, 20392, 20392, 20392, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(20776, 20776, 20776, NULL, E'job_task', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(20904, 20776, 20776, 20776, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(20968, 20776, 20776, 20776, E'a', E'USER_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"claim":"ben"}'),
(21160, 21160, 21160, NULL, E'suspended', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(21288, 21160, 21160, 21160, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(21352, 21160, 21160, 21160, E'a', E'INTERMEDIATE_CATCH_EVENT', NULL, E'COMPLETING', 1893456000000, NULL, E'$fl1$a387789e41bf$2rMQDVso1m7AVRDKurOQ/vvxxpSjP+RYZ4m9vnN0IBqha8dWetnG8F1kyajf6cfVnHwaYBG7EAbcifHbKk1c+ZBeVxqBy/nOw4L+fw9hGp1QEobH3Qg='),
(21544, 21544, 21544, NULL, E'throttled', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(21672, 21544, 21544, 21544, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(21736, 21544, 21544, 21544, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(21928, 21928, 21928, NULL, E'passed_over', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(22056, 21928, 21928, 21928, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(22120, 21928, 21928, 21928, E'a', E'SERVICE_TASK', NULL, E'COMPLETED', 1893456000000, 1893456060000, NULL),
(22312, 22312, 22312, NULL, E'staged_one', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(22440, 22312, 22312, 22312, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(22504, 22312, 22312, 22312, E'a', E'INTERMEDIATE_CATCH_EVENT', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(22696, 22696, 22696, NULL, E'staged_two', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(22824, 22696, 22696, 22696, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(22888, 22696, 22696, 22696, E'a', E'INTERMEDIATE_CATCH_EVENT', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(23720, 16744, 16744, 16936, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"index":1}'),
(24040, 19880, 19880, 20072, E'a#innerInstance', E'AD_HOC_SUB_PROCESS_INNER_INSTANCE', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(24104, 19880, 19880, 24040, E'tool', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(25128, 25128, 25128, NULL, E'by_message', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(25192, 25128, 25128, 25128, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(25384, 25128, 25128, 25128, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(31208, 11048, 11048, 11048, E'remind', E'EVENT_SUB_PROCESS', NULL, E'COMPLETED', 1893456060000, 1893456060000, NULL),
(31272, 11048, 11048, 31208, E'tick', E'START_EVENT', NULL, E'COMPLETED', 1893456060000, 1893456060000, NULL),
(31336, 21928, 21928, 21928, E'b', E'INTERMEDIATE_CATCH_EVENT', NULL, E'ACTIVATED', 1893456060000, NULL, NULL),
(31947, 31947, 31947, NULL, E'agenda', E'PROCESS', NULL, E'ACTIVATED', 1893456060000, NULL, NULL),
(32011, 31947, 31947, 31947, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456060000, 1893456060000, NULL),
(32075, 31947, 31947, 31947, E'a', E'TASK', NULL, E'ACTIVATED', 1893456060000, NULL, NULL);

DELETE FROM encryption_keys;
INSERT INTO encryption_keys VALUES
(179802239549887, 0);

DELETE FROM expected_keys;
INSERT INTO expected_keys VALUES
(9064, E'messageé'),
(10600, E'raceé'),
(11496, E'messageé buffered'),
(12648, E'taské interrupted'),
(13096, E'scopeé interrupted'),
(21160, E'suspendedé'),
(21928, E'overé passed');

DELETE FROM flowlane;
INSERT INTO flowlane VALUES
(2, E'ffeab506bb7d465c81f340816f6a4e0b', E'5 16385 00000001');

DELETE FROM history;
INSERT INTO history VALUES
(10, 5928, 5928, 1893456000000, E'[[1,5928,"finished","PROCESS",null],[5,5992,"id","finished\\u0000é",5928,"START","finished"],[1,6056,"start","START_EVENT",5928],[2,6056,"start"],[4,5928,"start_a"],[1,6120,"a","BUSINESS_RULE_TASK",5928],[33,6184,"a","d",1,null,[{"decision_id":"d","name":"D","kind":"LITERAL_EXPRESSION","output":42,"inputs":[],"matched_rules":[]}]],[5,6248,"outcome",42,5928,"ENGINE","a"],[2,6120,"a"],[2,5928,"finished"]]'),
(17, 6376, 6376, 1893456000000, E'[[1,6376,"job","PROCESS",null],[5,6440,"id","job\\u0000é",6376,"START","job"],[1,6504,"start","START_EVENT",6376],[2,6504,"start"],[4,6376,"start_a"],[1,6568,"a","SERVICE_TASK",6376],[10,6632,"work","a",6568]]'),
(24, 6760, 6760, 1893456000000, E'[[1,6760,"leased","PROCESS",null],[5,6824,"id","leased\\u0000é",6760,"START","leased"],[1,6888,"start","START_EVENT",6760],[2,6888,"start"],[4,6760,"start_a"],[1,6952,"a","SERVICE_TASK",6760],[10,7016,"leased","a",6952]]'),
(31, 7144, 7144, 1893456000000, E'[[1,7144,"backing_off","PROCESS",null],[5,7208,"id","backing_off\\u0000é",7144,"START","backing_off"],[1,7272,"start","START_EVENT",7144],[2,7272,"start"],[4,7144,"start_a"],[1,7336,"a","SERVICE_TASK",7144],[10,7400,"work","a",7336]]'),
(38, 7528, 7528, 1893456000000, E'[[1,7528,"out_of_retries","PROCESS",null],[5,7592,"id","out_of_retries\\u0000é",7528,"START","out_of_retries"],[1,7656,"start","START_EVENT",7528],[2,7656,"start"],[4,7528,"start_a"],[1,7720,"a","SERVICE_TASK",7528],[10,7784,"work","a",7720]]'),
(45, 7912, 7912, 1893456000000, E'[[1,7912,"uncaught_error","PROCESS",null],[5,7976,"id","uncaught_error\\u0000é",7912,"START","uncaught_error"],[1,8040,"start","START_EVENT",7912],[2,8040,"start"],[4,7912,"start_a"],[1,8104,"a","SERVICE_TASK",7912],[10,8168,"work","a",8104]]'),
(53, 8296, 8296, 1893456000000, E'[[1,8296,"failed_input","PROCESS",null],[5,8360,"id","failed_input\\u0000é",8296,"START","failed_input"],[1,8424,"start","START_EVENT",8296],[2,8424,"start"],[4,8296,"start_a"],[1,8488,"a","SERVICE_TASK",8296],[32,8488,"a","assert(1, ready)","no variable `ready`"],[30,8552,"a",8488,"IO_MAPPING_ERROR","`=assert(1, ready)` failed: Assertion failure: The condition is not fulfilled Warning: no variable `ready`."]]'),
(60, 8680, 8680, 1893456000000, E'[[1,8680,"failed_output","PROCESS",null],[5,8744,"id","failed_output\\u0000é",8680,"START","failed_output"],[1,8808,"start","START_EVENT",8680],[2,8808,"start"],[4,8680,"start_a"],[1,8872,"a","SERVICE_TASK",8680],[10,8936,"work","a",8872]]'),
(67, 9064, 9064, 1893456000000, E'[[1,9064,"message","PROCESS",null],[5,9128,"id","message\\u0000é",9064,"START","message"],[1,9192,"start","START_EVENT",9064],[2,9192,"start"],[4,9064,"start_a"],[1,9256,"a","INTERMEDIATE_CATCH_EVENT",9064],[23,9320,"a","MESSAGE","paid","message\\u0000é"]]'),
(74, 9448, 9448, 1893456000000, E'[[1,9448,"timer","PROCESS",null],[5,9512,"id","timer\\u0000é",9448,"START","timer"],[1,9576,"start","START_EVENT",9448],[2,9576,"start"],[4,9448,"start_a"],[1,9640,"a","INTERMEDIATE_CATCH_EVENT",9448],[20,9704,"a",1893459600000]]'),
(81, 9832, 9832, 1893456000000, E'[[1,9832,"signal","PROCESS",null],[5,9896,"id","signal\\u0000é",9832,"START","signal"],[1,9960,"start","START_EVENT",9832],[2,9960,"start"],[4,9832,"start_a"],[1,10024,"a","INTERMEDIATE_CATCH_EVENT",9832],[23,10088,"a","SIGNAL","open",""]]'),
(88, 10216, 10216, 1893456000000, E'[[1,10216,"condition","PROCESS",null],[5,10280,"id","condition\\u0000é",10216,"START","condition"],[1,10344,"start","START_EVENT",10216],[2,10344,"start"],[4,10216,"start_a"],[1,10408,"a","INTERMEDIATE_CATCH_EVENT",10216],[23,10472,"a","CONDITION","",""]]'),
(96, 10600, 10600, 1893456000000, E'[[1,10600,"race","PROCESS",null],[5,10664,"id","race\\u0000é",10600,"START","race"],[1,10728,"start","START_EVENT",10600],[2,10728,"start"],[4,10600,"start_a"],[1,10792,"a","EVENT_BASED_GATEWAY",10600],[20,10856,"late",1893459600000],[23,10920,"early","MESSAGE","paid","race\\u0000é"]]'),
(104, 11048, 11048, 1893456000000, E'[[1,11048,"cycle","PROCESS",null],[5,11112,"id","cycle\\u0000é",11048,"START","cycle"],[1,11176,"start","START_EVENT",11048],[20,11240,"tick",1893456060000],[2,11176,"start"],[4,11048,"start_a"],[1,11304,"a","INTERMEDIATE_CATCH_EVENT",11048],[20,11368,"a",1893459600000]]'),
(111, 11496, 11496, 1893456000000, E'[[1,11496,"buffered_message","PROCESS",null],[5,11560,"id","buffered_message\\u0000é",11496,"START","buffered_message"],[1,11624,"start","START_EVENT",11496],[2,11624,"start"],[4,11496,"start_a"],[1,11688,"a","SERVICE_TASK",11496],[10,11752,"work","a",11688]]'),
(119, 11880, 11880, 1893456000000, E'[[1,11880,"user_task","PROCESS",null],[5,11944,"id","user_task\\u0000é",11880,"START","user_task"],[1,12008,"start","START_EVENT",11880],[2,12008,"start"],[4,11880,"start_a"],[1,12072,"a","USER_TASK",11880],[40,12136,"a",null,null,{}],[41,12136,"a",null,null,{"assignee":"ann"}]]'),
(127, 12264, 12264, 1893456000000, E'[[1,12264,"completing_task","PROCESS",null],[5,12328,"id","completing_task\\u0000é",12264,"START","completing_task"],[1,12392,"start","START_EVENT",12264],[2,12392,"start"],[4,12264,"start_a"],[1,12456,"a","USER_TASK",12264],[40,12520,"a",null,null,{}],[41,12520,"a",null,null,{"assignee":"ann"}]]'),
(136, 12648, 12648, 1893456000000, E'[[1,12648,"interrupted_task","PROCESS",null],[5,12712,"id","interrupted_task\\u0000é",12648,"START","interrupted_task"],[1,12776,"start","START_EVENT",12648],[2,12776,"start"],[4,12648,"start_a"],[1,12840,"a","USER_TASK",12648],[23,12904,"b","MESSAGE","paid","interrupted_task\\u0000é"],[40,12968,"a",null,null,{}],[41,12968,"a",null,null,{"assignee":"ann"}]]'),
(145, 13096, 13096, 1893456000000, E'[[1,13096,"interrupted_scope","PROCESS",null],[5,13160,"id","interrupted_scope\\u0000é",13096,"START","interrupted_scope"],[1,13224,"start","START_EVENT",13096],[23,13288,"b","MESSAGE","paid","interrupted_scope\\u0000é"],[2,13224,"start"],[4,13096,"start_a"],[1,13352,"a","USER_TASK",13096],[40,13416,"a",null,null,{}],[41,13416,"a",null,null,{"assignee":"ann"}]]'),
(153, 13544, 13544, 1893456000000, E'[[1,13544,"cancelled","PROCESS",null],[5,13608,"id","cancelled\\u0000é",13544,"START","cancelled"],[1,13672,"start","START_EVENT",13544],[2,13672,"start"],[4,13544,"start_a"],[1,13736,"a","USER_TASK",13544],[40,13800,"a",null,null,{}],[41,13800,"a",null,null,{"assignee":"ann"}]]'),
(160, 13928, 13928, 1893456000000, E'[[1,13928,"start_listener","PROCESS",null],[5,13992,"id","start_listener\\u0000é",13928,"START","start_listener"],[1,14056,"start","START_EVENT",13928],[2,14056,"start"],[4,13928,"start_a"],[1,14120,"a","TASK",13928],[10,14184,"work","a",14120]]'),
(167, 14312, 14312, 1893456000000, E'[[1,14312,"end_listener","PROCESS",null],[5,14376,"id","end_listener\\u0000é",14312,"START","end_listener"],[1,14440,"start","START_EVENT",14312],[2,14440,"start"],[4,14312,"start_a"],[1,14504,"a","TASK",14312],[10,14568,"work","a",14504]]'),
(178, 14696, 14696, 1893456000000, E'[[1,14696,"parallel_join","PROCESS",null],[5,14760,"id","parallel_join\\u0000é",14696,"START","parallel_join"],[1,14824,"start","START_EVENT",14696],[2,14824,"start"],[4,14696,"start_a"],[1,14888,"a","PARALLEL_GATEWAY",14696],[2,14888,"a"],[4,14696,"a_slow"],[4,14696,"a_join"],[1,14952,"slow","SERVICE_TASK",14696],[10,15016,"work","slow",14952]]'),
(189, 15144, 15144, 1893456000000, E'[[1,15144,"inclusive_join","PROCESS",null],[5,15208,"id","inclusive_join\\u0000é",15144,"START","inclusive_join"],[1,15272,"start","START_EVENT",15144],[2,15272,"start"],[4,15144,"start_a"],[1,15336,"a","PARALLEL_GATEWAY",15144],[2,15336,"a"],[4,15144,"a_slow"],[4,15144,"a_join"],[1,15400,"slow","SERVICE_TASK",15144],[10,15464,"work","slow",15400]]'),
(208, 15592, 15592, 1893456000000, E'[[1,15592,"parallel_loop","PROCESS",null],[5,15656,"id","parallel_loop\\u0000é",15592,"START","parallel_loop"],[1,15720,"start","START_EVENT",15592],[2,15720,"start"],[4,15592,"start_a"],[1,15784,"a","MULTI_INSTANCE_BODY",15592],[5,15848,"outcome",[null,null,null],15784,"ENGINE","a"],[1,15912,"a","SERVICE_TASK",15784],[5,16104,"n",1,15912,"ENGINE","a"],[5,16168,"loopCounter",1,15912,"ENGINE","a"],[10,16232,"work","a",15912],[1,15976,"a","SERVICE_TASK",15784],[5,16296,"n",2,15976,"ENGINE","a"],[5,16360,"loopCounter",2,15976,"ENGINE","a"],[10,16424,"work","a",15976],[1,16040,"a","SERVICE_TASK",15784],[5,16488,"n",3,16040,"ENGINE","a"],[5,16552,"loopCounter",3,16040,"ENGINE","a"],[10,16616,"work","a",16040]]'),
(219, 16744, 16744, 1893456000000, E'[[1,16744,"sequential_loop","PROCESS",null],[5,16808,"id","sequential_loop\\u0000é",16744,"START","sequential_loop"],[1,16872,"start","START_EVENT",16744],[2,16872,"start"],[4,16744,"start_a"],[1,16936,"a","MULTI_INSTANCE_BODY",16744],[5,17000,"outcome",[null,null,null],16936,"ENGINE","a"],[1,17064,"a","SERVICE_TASK",16936],[5,17128,"n",1,17064,"ENGINE","a"],[5,17192,"loopCounter",1,17064,"ENGINE","a"],[10,17256,"work","a",17064]]'),
(229, 17384, 17384, 1893456000000, E'[[1,17384,"compensable","PROCESS",null],[5,17448,"id","compensable\\u0000é",17384,"START","compensable"],[1,17512,"start","START_EVENT",17384],[2,17512,"start"],[4,17384,"start_a"],[1,17576,"a","TASK",17384],[2,17576,"a"],[4,17384,"a_b"],[1,17640,"b","SERVICE_TASK",17384],[10,17704,"work","b",17640]]'),
(245, 17832, 17832, 1893456000000, E'[[1,17832,"compensating","PROCESS",null],[5,17896,"id","compensating\\u0000é",17832,"START","compensating"],[1,17960,"start","START_EVENT",17832],[2,17960,"start"],[4,17832,"start_a"],[1,18024,"a","TASK",17832],[2,18024,"a"],[4,17832,"a_b"],[1,18088,"b","TASK",17832],[2,18088,"b"],[4,17832,"b_compensate"],[1,18152,"compensate","END_EVENT",17832],[1,18216,"undoable","BOUNDARY_EVENT",17832],[2,18216,"undoable"],[1,18280,"undo","SERVICE_TASK",17832],[10,18344,"work","undo",18280]]'),
(252, 18472, 18472, 1893456000000, E'[[1,18472,"calling","PROCESS",null],[5,18536,"id","calling\\u0000é",18472,"START","calling"],[1,18600,"start","START_EVENT",18472],[2,18600,"start"],[4,18472,"start_a"],[1,18664,"a","CALL_ACTIVITY",18472],[34,18728,"a","parallel_loop"]]'),
(271, 18728, 18472, 1893456000000, E'[[1,18728,"parallel_loop","PROCESS",null],[5,18792,"id","calling\\u0000é",18728,"ENGINE","parallel_loop"],[1,18856,"start","START_EVENT",18728],[2,18856,"start"],[4,18728,"start_a"],[1,18920,"a","MULTI_INSTANCE_BODY",18728],[5,18984,"outcome",[null,null,null],18920,"ENGINE","a"],[1,19048,"a","SERVICE_TASK",18920],[5,19240,"n",1,19048,"ENGINE","a"],[5,19304,"loopCounter",1,19048,"ENGINE","a"],[10,19368,"work","a",19048],[1,19112,"a","SERVICE_TASK",18920],[5,19432,"n",2,19112,"ENGINE","a"],[5,19496,"loopCounter",2,19112,"ENGINE","a"],[10,19560,"work","a",19112],[1,19176,"a","SERVICE_TASK",18920],[5,19624,"n",3,19176,"ENGINE","a"],[5,19688,"loopCounter",3,19176,"ENGINE","a"],[10,19752,"work","a",19176]]'),
(280, 19880, 19880, 1893456000000, E'[[1,19880,"ad_hoc","PROCESS",null],[5,19944,"id","ad_hoc\\u0000é",19880,"START","ad_hoc"],[1,20008,"start","START_EVENT",19880],[2,20008,"start"],[4,19880,"start_a"],[1,20072,"a","AD_HOC_SUB_PROCESS",19880],[5,20136,"adHocSubProcessElements",[{"elementId":"tool"}],20072,"ENGINE","a"],[5,20200,"outcome",[],20072,"ENGINE","a"],[10,20264,"work","a",20072]]'),
(287, 20392, 20392, 1893456000000, E'[[1,20392,"terminate_after","PROCESS",null],[5,20456,"id","terminate_after\\u0000é",20392,"START","terminate_after"],[1,20520,"start","START_EVENT",20392],[2,20520,"start"],[4,20392,"start_a"],[1,20584,"a","SERVICE_TASK",20392],[10,20648,"work","a",20584]]'),
(294, 20776, 20776, 1893456000000, E'[[1,20776,"job_task","PROCESS",null],[5,20840,"id","job_task\\u0000é",20776,"START","job_task"],[1,20904,"start","START_EVENT",20776],[2,20904,"start"],[4,20776,"start_a"],[1,20968,"a","USER_TASK",20776],[10,21032,"io.camunda.zeebe:userTask","a",20968]]'),
(301, 21160, 21160, 1893456000000, E'[[1,21160,"suspended","PROCESS",null],[5,21224,"id","suspended\\u0000é",21160,"START","suspended"],[1,21288,"start","START_EVENT",21160],[2,21288,"start"],[4,21160,"start_a"],[1,21352,"a","INTERMEDIATE_CATCH_EVENT",21160],[23,21416,"a","MESSAGE","paid","suspended\\u0000é"]]'),
(308, 21544, 21544, 1893456000000, E'[[1,21544,"throttled","PROCESS",null],[5,21608,"id","throttled\\u0000é",21544,"START","throttled"],[1,21672,"start","START_EVENT",21544],[2,21672,"start"],[4,21544,"start_a"],[1,21736,"a","SERVICE_TASK",21544],[10,21800,"throttled","a",21736]]'),
(315, 21928, 21928, 1893456000000, E'[[1,21928,"passed_over","PROCESS",null],[5,21992,"id","passed_over\\u0000é",21928,"START","passed_over"],[1,22056,"start","START_EVENT",21928],[2,22056,"start"],[4,21928,"start_a"],[1,22120,"a","SERVICE_TASK",21928],[10,22184,"work","a",22120]]'),
(322, 22312, 22312, 1893456000000, E'[[1,22312,"staged_one","PROCESS",null],[5,22376,"id","staged_one\\u0000é",22312,"START","staged_one"],[1,22440,"start","START_EVENT",22312],[2,22440,"start"],[4,22312,"start_a"],[1,22504,"a","INTERMEDIATE_CATCH_EVENT",22312],[23,22568,"a","SIGNAL","staged",""]]'),
(329, 22696, 22696, 1893456000000, E'[[1,22696,"staged_two","PROCESS",null],[5,22760,"id","staged_two\\u0000é",22696,"START","staged_two"],[1,22824,"start","START_EVENT",22696],[2,22824,"start"],[4,22696,"start_a"],[1,22888,"a","INTERMEDIATE_CATCH_EVENT",22696],[23,22952,"a","SIGNAL","staged",""]]'),
(330, 6760, 6760, 1893456000000, E'[[11,7016,1,"one that died"]]'),
(331, 7144, 7144, 1893456000000, E'[[13,7400,2,""]]'),
(333, 7528, 7528, 1893456000000, E'[[13,7784,0,""],[30,23208,"a",7720,"JOB_NO_RETRIES","The job has no retries left."]]'),
(336, 7912, 7912, 1893456000000, E'[[14,8168,"E",""],[28,8104,"a","E",null],[30,23336,"a",8104,"UNHANDLED_ERROR_EVENT","The error ''E'' was thrown, but no error event catches it. Add an error boundary event or an error event sub-process with that code."]]'),
(340, 8680, 8680, 1893456000000, E'[[12,8936],[5,23464,"given","kept",8872,"JOB","a"],[32,8872,"a","assert(given, ready)","no variable `ready`"],[30,23528,"a",8872,"IO_MAPPING_ERROR","`=assert(given, ready)` failed: Assertion failure: The condition is not fulfilled Warning: no variable `ready`."]]'),
(343, 15592, 15592, 1893456000000, E'[[12,16232],[7,15848,"outcome",10,15784,"ENGINE","a",0],[2,15912,"a"]]'),
(350, 16744, 16744, 1893456000000, E'[[12,17256],[7,17000,"outcome",10,16936,"ENGINE","a",0],[2,17064,"a"],[1,23720,"a","SERVICE_TASK",16936],[5,23784,"n",2,23720,"ENGINE","a"],[5,23848,"loopCounter",2,23720,"ENGINE","a"],[10,23912,"work","a",23720]]'),
(354, 19880, 19880, 1893456000000, E'[[12,20264],[1,24040,"a#innerInstance","AD_HOC_SUB_PROCESS_INNER_INSTANCE",20072],[1,24104,"tool","SERVICE_TASK",24040],[10,24168,"work","tool",24104]]'),
(355, 12264, 12264, 1893456000000, E'[[10,24296,"work","a",12456]]'),
(356, 13544, 13544, 1893456000000, E'[[10,24424,"work","a",13736]]'),
(359, 12648, 12648, 1893456000000, E'[[25,24680,"b","paid","interrupted_task\\u0000é"],[24,12904,"b"],[10,24744,"work","a",12840]]'),
(362, 13096, 13096, 1893456000000, E'[[25,24872,"b","paid","interrupted_scope\\u0000é"],[24,13288,"b"],[10,24936,"work","a",13352]]'),
(371, 25128, 25128, 1893456000000, E'[[1,25128,"by_message","PROCESS",null],[25,25064,"start","ordered","A-1"],[1,25192,"start","START_EVENT",25128],[5,25256,"outcome","holder",25192,"MESSAGE","start"],[5,25320,"outcome","holder",25128,"MESSAGE","start"],[2,25192,"start"],[4,25128,"start_a"],[1,25384,"a","SERVICE_TASK",25128],[10,25448,"work","a",25384]]'),
(372, 20776, 20776, 1893456000000, E'[[41,21032,"a","ben",null,{"assignee":"ben"}]]'),
(373, 21160, 21160, 1893456000000, E'[[37,21160]]'),
(374, 21544, 21544, 1893456000000, E'[[11,21800,1,null]]'),
(375, 21544, 21544, 1893456000000, E'[[13,21800,2,""]]'),
(381, 11048, 11048, 1893456060000, E'[[21,11240,"tick"],[20,31144,"tick",1893456120000],[1,31208,"remind","EVENT_SUB_PROCESS",11048],[1,31272,"tick","START_EVENT",31208],[2,31272,"tick"],[2,31208,"remind"]]'),
(386, 21928, 21928, 1893456060000, E'[[12,22184],[2,22120,"a"],[4,21928,"a_b"],[1,31336,"b","INTERMEDIATE_CATCH_EVENT",21928],[23,31400,"b","MESSAGE","paid","passed_over\\u0000é"]]'),
(388, 21160, 21160, 1893456060000, E'$fl1$a387789e41bf$2rMQDVso1m7AVRDKurOQ/mkR/qfCcYqeX3Q6FDNv1094BkUqMDdtax8NQwX31SDQ67T71sBVpA1Uwq6pjhtQDFd7n/ClBjPU+S+r7gvfnVK+D+JjZ7SIRGnQTjklD8GPGJFmUWV1'),
(389, 20776, 20776, 1893456060000, E'$fl1$a387789e41bf$2rMQDVso1m7AVRDKurOQ/mlvrB8TASTKkPm76KrsuovWYNYxiXw74dG9eIVzdQzHRVjU86jDr5xrwxWl/OVAwa5mrkNvcQdXqvinB8WM/8ipXwSfdRz7oNv5YrHSEzuoC0IqsPVSXbldxZEMdH2X6911d51dVanShYnHwn+bj319FaSjLMx71mUcGiB+9A7vpRmitiGcZMPiAWH82DX/YWY9VM4U5MnLvnlwcWdBc6s4IaaTumYDsj+8pjIJIN2F1YRZAaOmIQCrIozV7Q7h/LvRaK70Jz/HRwwmaRRFvMlYQvN2iK7HdulPH7Z991BEmA1vrlxT17ooihPMp0lntLytBSjEaHkmTOxuIJMyZIKru1E6vV6FClyJhlygl28DAJDVjWK5+Bc0GZ4YmoxPEtPCIuR4q9DCSlupMjlEXm8mJBcrxuww1lcgWd8i7z0dQj85IrA4ifqa1aoCRhRotmy/wSEMLRJeI+hHbkeefmmXuttIEzK8QRRRlfIxei0JCqEVF+keBT+XcTzPypuAyVh2s6HVzlY1WLD2pVXFIHyFcBzBuiAxEgbRDcEPN3UoKUdWwajtDNh8TSV+c4Qhlg=='),
(394, 31947, 31947, 1893456060000, E'$fl1$a387789e41bf$b5dMreWBNlB+jFzbslq9C7vmiLsSEAGBjgVoGiChYa1jiYYPZOghnGzRqw0Lcw4p2BzGIku2OBxcs1zFot3ERlASC+dqLxhXtnUmKtQcfH24f5ifiETrfDB3GblYeo0gG++EVQmnwqSlEqFKSlBFdlJIG83tvgDP0VwDeFCEeBWDCtk2qINFFdnQEvqYZhTjoGBYAvtwYSH1w19j47q6PBMh0cJtI8ueFvqyHy1t5uobg+8jYMI=');

DELETE FROM incidents;
INSERT INTO incidents VALUES
(8552, 8488, 8296, 8296, E'a', E'IO_MAPPING_ERROR', E'ACTIVATE', NULL, NULL, 1893456000000, NULL, E'assert(1, ready)', E'`=assert(1, ready)` failed: Assertion failure: The condition is not fulfilled Warning: no variable `ready`.'),
(23208, 7720, 7528, 7528, E'a', E'JOB_NO_RETRIES', NULL, 7784, E'work', 1893456000000, NULL, NULL, E'The job has no retries left.'),
(23336, 8104, 7912, 7912, E'a', E'UNHANDLED_ERROR_EVENT', NULL, 8168, E'work', 1893456000000, NULL, NULL, E'The error ''E'' was thrown, but no error event catches it. Add an error boundary event or an error event sub-process with that code.'),
(23528, 8872, 8680, 8680, E'a', E'IO_MAPPING_ERROR', E'COMPLETE', NULL, NULL, 1893456000000, NULL, E'assert(given, ready)', E'`=assert(given, ready)` failed: Assertion failure: The condition is not fulfilled Warning: no variable `ready`.');

DELETE FROM instances;
INSERT INTO instances VALUES
(5928, 5928, 168, E'finished', 1, E'COMPLETED', 1893456000000, 1893456000000, NULL, NULL, E'finished', -3646509609571747817, NULL, NULL, NULL),
(6376, 6376, 296, E'job', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'job', -5882027576122421468, NULL, NULL, NULL),
(6760, 6760, 424, E'leased', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'leased', 5596153273490107729, NULL, NULL, NULL),
(7144, 7144, 552, E'backing_off', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'backing_off', 4898542765677235072, NULL, NULL, NULL),
(7528, 7528, 680, E'out_of_retries', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'out_of_retries', -5736362997698361715, NULL, NULL, NULL),
(7912, 7912, 808, E'uncaught_error', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'uncaught_error', 8897678107010746790, NULL, NULL, NULL),
(8296, 8296, 936, E'failed_input', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'failed_input', -2047487763727779223, NULL, NULL, NULL),
(8680, 8680, 1064, E'failed_output', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'failed_output', -8195843013034944758, NULL, NULL, NULL),
(9064, 9064, 1192, E'message', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'message', -1720976686867308326, NULL, NULL, NULL),
(9448, 9448, 1320, E'timer', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'timer', 4397155813001957257, NULL, NULL, NULL),
(9832, 9832, 1448, E'signal', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'signal', 2308764640495965867, NULL, NULL, NULL),
(10216, 10216, 1576, E'condition', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'condition', 8395707460918941100, NULL, NULL, NULL),
(10600, 10600, 1704, E'race', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'race', 3469740652000067419, NULL, NULL, NULL),
(11048, 11048, 1832, E'cycle', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'cycle', 5345986792393029150, NULL, NULL, NULL),
(11496, 11496, 1960, E'buffered_message', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'buffered_message', 796665848463231586, NULL, NULL, NULL),
(11880, 11880, 2088, E'user_task', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'user_task', 129812709197470817, NULL, NULL, NULL),
(12264, 12264, 2216, E'completing_task', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'completing_task', 4988329963115355986, NULL, NULL, NULL),
(12648, 12648, 2344, E'interrupted_task', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'interrupted_task', -2075417548603217002, NULL, NULL, NULL),
(13096, 13096, 2472, E'interrupted_scope', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'interrupted_scope', 508101686290526976, NULL, NULL, NULL),
(13544, 13544, 2600, E'cancelled', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'cancelled', 8751660685341298961, NULL, NULL, NULL),
(13928, 13928, 2728, E'start_listener', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'start_listener', -2280894064635019743, NULL, NULL, NULL),
(14312, 14312, 2856, E'end_listener', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'end_listener', -7941494129764560960, NULL, NULL, NULL),
(14696, 14696, 2984, E'parallel_join', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'parallel_join', 4414899484409032690, NULL, NULL, NULL),
(15144, 15144, 3112, E'inclusive_join', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'inclusive_join', 6882408847586116567, NULL, NULL, NULL),
(15592, 15592, 3240, E'parallel_loop', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'parallel_loop', 8909041889270636412, NULL, NULL, NULL),
(16744, 16744, 3368, E'sequential_loop', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'sequential_loop', 3282184886673490882, NULL, NULL, NULL),
(17384, 17384, 3496, E'compensable', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'compensable', -8213829664941959944, NULL, NULL, NULL),
(17832, 17832, 3624, E'compensating', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'compensating', 1540248842293017061, NULL, NULL, NULL),
(18472, 18472, 3752, E'calling', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'calling', 2700494397856924282, NULL, NULL, NULL),
(18728, 18472, 3240, E'parallel_loop', 1, E'ACTIVE', 1893456000000, NULL, 18472, 18664, E'calling', NULL, NULL, E'{"depth":1}', NULL),
(19880, 19880, 3880, E'ad_hoc', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'ad_hoc', -6182564251063912788, NULL, NULL, NULL),
(20392, 20392, 4008, E'terminate_after', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'terminate_after', 7978641382180264434, NULL, E'{"terminate_after":["a"]}', NULL),
(20776, 20776, 4136, E'job_task', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'job_task', -8795240260073748970, NULL, NULL, NULL),
(21160, 21160, 4264, E'suspended', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'suspended', -3675224499420368325, NULL, NULL, 1893456000000),
(21544, 21544, 4392, E'throttled', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'throttled', 2098440966289848334, NULL, NULL, NULL),
(21928, 21928, 4520, E'passed_over', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'passed_over', -8963115092429277148, NULL, NULL, NULL),
(22312, 22312, 4648, E'staged_one', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'staged_one', 8734770794925261002, NULL, NULL, NULL),
(22696, 22696, 4776, E'staged_two', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'staged_two', 5219770057720610083, NULL, NULL, NULL),
(25128, 25128, 5032, E'by_message', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, NULL, NULL, NULL, E'{"start_key":"A-1"}', NULL),
(31947, 31947, 4904, E'agenda', 1, E'ACTIVE', 1893456060000, NULL, NULL, NULL, E'agenda', 4139936831421031814, NULL, NULL, NULL);

DELETE FROM job_tasks;
INSERT INTO job_tasks VALUES
(20968, 20776, 20776, 21032, E'a', NULL, E'CREATED', E'ben', E'[]', E'[
"sales"
]', NULL, NULL, NULL, 1893456000000, NULL, NULL);

DELETE FROM jobs;
INSERT INTO jobs VALUES
(6632, 6568, 6376, 6376, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, E'{"k":"v"}', 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 2346974697, 0, 0),
(7016, 6952, 6760, 6760, E'leased', 5596153273490107729, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 1893456300000, 1, 1, 0, 0, E'one that died', NULL, 1300485019, 0, 0),
(7400, 7336, 7144, 7144, E'work', -5421042622185147307, 2, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 1893456600000, 0, 0, 1, 0, NULL, E'', 4051622731, 0, 0),
(7784, 7720, 7528, 7528, E'work', -5421042622185147307, 0, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, NULL, 0, 0, 1, 0, NULL, E'', 1591630222, 0, 0),
(8168, 8104, 7912, 7912, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, NULL, 0, 0, 0, 0, NULL, E'', 4076091013, 0, 0),
(11752, 11688, 11496, 11496, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 1682374498, 0, 0),
(14184, 14120, 13928, 13928, E'work', -5421042622185147307, 3, E'EXECUTION_LISTENER', E'start', NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 2037311298, 0, 0),
(14568, 14504, 14312, 14312, E'work', -5421042622185147307, 3, E'EXECUTION_LISTENER', E'end', NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 2824831834, 0, 0),
(15016, 14952, 14696, 14696, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 3641987710, 0, 0),
(15464, 15400, 15144, 15144, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 107210593, 0, 0),
(16424, 15976, 15592, 15592, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 716338600, 0, 0),
(16616, 16040, 15592, 15592, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 716338600, 0, 0),
(17704, 17640, 17384, 17384, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 1606919015, 0, 0),
(18344, 18280, 17832, 17832, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 1981733217, 0, 0),
(19368, 19048, 18728, 18472, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 2626466624, 0, 0),
(19560, 19112, 18728, 18472, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 2626466624, 0, 0),
(19752, 19176, 18728, 18472, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 2626466624, 0, 0),
(20648, 20584, 20392, 20392, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 338322599, 0, 0),
(21032, 20968, 20776, 20776, E'io.camunda.zeebe:userTask', 2416125801365040996, 1, E'BPMN_ELEMENT', NULL, E'{"io.camunda.zeebe:candidateGroups":"[\\"sales\\"]"}', 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 2100454787, 0, 0),
(21800, 21736, 21544, 21544, E'throttled', 2098440966289848334, 2, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 1, 1, 0, NULL, E'', 2515290649, 0, 7),
(23912, 23720, 16744, 16744, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 1366159294, 0, 0),
(24168, 24104, 19880, 19880, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 1277115895, 0, 0),
(24296, 12456, 12264, 12264, E'work', -5421042622185147307, 3, E'TASK_LISTENER', E'completing', NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 3883507237, 0, 0),
(24424, 13736, 13544, 13544, E'work', -5421042622185147307, 3, E'TASK_LISTENER', E'canceling', NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 3641423452, 0, 0),
(24744, 12840, 12648, 12648, E'work', -5421042622185147307, 3, E'TASK_LISTENER', E'canceling', NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 2948221754, 0, 0),
(24936, 13352, 13096, 13096, E'work', -5421042622185147307, 3, E'TASK_LISTENER', E'canceling', NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 2035607621, 0, 0),
(25448, 25384, 25128, 25128, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL, 3786316618, 0, 0);

DELETE FROM loop_items;
INSERT INTO loop_items VALUES
(15784, 0, 0, 15592, E'[1,2,3]'),
(15784, 15848, 0, 15592, E'10'),
(16936, 0, 0, 16744, E'[1,2,3]'),
(16936, 17000, 0, 16744, E'10'),
(18920, 0, 0, 18472, E'[1,2,3]');

DELETE FROM messages;
INSERT INTO messages VALUES
(24552, E'paid', E'buffered_message\x010é', E'messageé buffered', E'1', -5497908703930136707, 1893456000000, 1893542400000, E'{"outcome":"paid"}', NULL),
(24680, E'paid', E'interrupted_task\x010é', E'taské interrupted', E'1', -7241248411279894050, 1893456000000, 1893542400000, E'{"outcome":"paid"}', NULL),
(24872, E'paid', E'interrupted_scope\x010é', E'scopeé interrupted', E'1', -7025814751641832333, 1893456000000, 1893542400000, E'{"outcome":"paid"}', NULL),
(25064, E'ordered', E'A-1', E'1 a', NULL, NULL, 1893456000000, 1893542400000, E'{"outcome":"holder"}', NULL),
(25576, E'ordered', E'A-1', E'1 a', NULL, NULL, 1893456000000, 1893542400000, E'{"outcome":"next"}', NULL),
(26024, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(26152, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(26280, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(26408, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(26536, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(26664, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(26792, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(26920, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(27048, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(27176, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(27304, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(27432, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(27560, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(27688, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(27816, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(27944, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(28072, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(28200, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(28328, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(28456, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(28584, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(28712, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(28840, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(28968, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(29096, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(29224, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(29352, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(29480, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(29608, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(29736, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(29864, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(29992, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(30120, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(30248, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(30376, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(30504, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(30632, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(30760, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(30888, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(31016, E'paid', E'passed_over\x010é', E'overé passed', NULL, NULL, 1893456000000, 1893456001000, E'{}', NULL),
(31470, E'paid', E'suspended\x010é', E'suspendedé', NULL, NULL, 1893456060000, 1893459660000, E'$fl1$a387789e41bf$2rMQDVso1m7AVRDKurOQ/j61J7GkbR4FHu2H54Ja99NjspmgjimNRt7GA0sa6U2Vz2Y80WK6e9dHsplMIaM=', NULL);

DELETE FROM requests;
INSERT INTO requests VALUES
(31534, E'01a2cfd7c123aa96b975db0424142058', 1893456060000, NULL);

DELETE FROM resources;
INSERT INTO resources VALUES
(104, E'finished.bpmn', E'63b95b3bfedd071c6543d5fc3b62605fdef64c2eeff369e248750a9f106518ec', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJmaW5pc2hlZCIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PGJ1c2luZXNzUnVsZVRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6Y2FsbGVkRGVjaXNpb24gZGVjaXNpb25JZD0iZCIgcmVzdWx0VmFyaWFibGU9Im91dGNvbWUiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvYnVzaW5lc3NSdWxlVGFzaz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(232, E'job.bpmn', E'07d8086c011f102c919f0f6c13448c7ca8bdac343b367547069584c7717df785', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJqb2IiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxzZXJ2aWNlVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrSGVhZGVycz48emVlYmU6aGVhZGVyIGtleT0iayIgdmFsdWU9InYiLz48L3plZWJlOnRhc2tIZWFkZXJzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(360, E'leased.bpmn', E'a86fdcafb2ed8d5826d8af6dcb46863a66ca8a0e8f146e0bc6e7846824d06acc', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJsZWFzZWQiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxzZXJ2aWNlVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJsZWFzZWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvc2VydmljZVRhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(488, E'backing_off.bpmn', E'69eeefbb443181a15d0ab8591f948b3ae1654305b2389970f25f9635283255eb', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJiYWNraW5nX29mZiIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PHNlcnZpY2VUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9IndvcmsiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvc2VydmljZVRhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(616, E'out_of_retries.bpmn', E'ee21e3241890d5364789e27426cd287830aeb7abc57b2aa75eebf0d045df2925', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJvdXRfb2ZfcmV0cmllcyIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PHNlcnZpY2VUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9IndvcmsiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvc2VydmljZVRhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(744, E'uncaught_error.bpmn', E'640c843d3571ba10dbc02c04c506cdf20f6dd9f4aac00d6b1f75ccf894460b66', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJ1bmNhdWdodF9lcnJvciIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PHNlcnZpY2VUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9IndvcmsiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvc2VydmljZVRhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(872, E'failed_input.bpmn', E'fa669d78def5d23c11efaf451bc0fac537b5f07e565d008dba7299973ea06486', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJmYWlsZWRfaW5wdXQiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxzZXJ2aWNlVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTppb01hcHBpbmc+PHplZWJlOmlucHV0IHNvdXJjZT0iPWFzc2VydCgxLCByZWFkeSkiIHRhcmdldD0ibiIvPjwvemVlYmU6aW9NYXBwaW5nPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(1000, E'failed_output.bpmn', E'9dbb42d3a8fe09d361f3a958db0d0ea23a74e8337cad5f332448b400880e488d', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJmYWlsZWRfb3V0cHV0IiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48c2VydmljZVRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6aW9NYXBwaW5nPjx6ZWViZTpvdXRwdXQgc291cmNlPSI9YXNzZXJ0KGdpdmVuLCByZWFkeSkiIHRhcmdldD0ib3V0Y29tZSIvPjwvemVlYmU6aW9NYXBwaW5nPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(1128, E'message.bpmn', E'5faa4563b0682af47c61e6a83eacebd2876edc579ecaea0ad8d1fd9fe18bb6c7', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJtZXNzYWdlIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48aW50ZXJtZWRpYXRlQ2F0Y2hFdmVudCBpZD0iYSI+PG1lc3NhZ2VFdmVudERlZmluaXRpb24gbWVzc2FnZVJlZj0icGFpZCIvPjwvaW50ZXJtZWRpYXRlQ2F0Y2hFdmVudD4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(1256, E'timer.bpmn', E'80c983d7f9462f976244703e354487911ee0c1be97f00dad1d97bf2ebcb0fa3b', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJ0aW1lciIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PGludGVybWVkaWF0ZUNhdGNoRXZlbnQgaWQ9ImEiPjx0aW1lckV2ZW50RGVmaW5pdGlvbj48dGltZUR1cmF0aW9uPlBUMUg8L3RpbWVEdXJhdGlvbj48L3RpbWVyRXZlbnREZWZpbml0aW9uPjwvaW50ZXJtZWRpYXRlQ2F0Y2hFdmVudD4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(1384, E'signal.bpmn', E'd7995ff551fe79220afa60ef4a85d2f2098327d1b52367b703e4a3dd60ddc7f7', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJzaWduYWwiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxpbnRlcm1lZGlhdGVDYXRjaEV2ZW50IGlkPSJhIj48c2lnbmFsRXZlbnREZWZpbml0aW9uIHNpZ25hbFJlZj0ib3BlbiIvPjwvaW50ZXJtZWRpYXRlQ2F0Y2hFdmVudD4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(1512, E'condition.bpmn', E'89ab1f97488403e36c699da52e98d6aa171d3966e356a57acf40a9bf544330a2', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJjb25kaXRpb24iIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxpbnRlcm1lZGlhdGVDYXRjaEV2ZW50IGlkPSJhIj48Y29uZGl0aW9uYWxFdmVudERlZmluaXRpb24+PGNvbmRpdGlvbj49cmVhZHk8L2NvbmRpdGlvbj48L2NvbmRpdGlvbmFsRXZlbnREZWZpbml0aW9uPjwvaW50ZXJtZWRpYXRlQ2F0Y2hFdmVudD4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(1640, E'race.bpmn', E'a4a439b748dd896b53815acdfec34e3cdfede578b47af1eb4866420a693ccdf1', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJyYWNlIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48ZXZlbnRCYXNlZEdhdGV3YXkgaWQ9ImEiLz48aW50ZXJtZWRpYXRlQ2F0Y2hFdmVudCBpZD0ibGF0ZSI+PHRpbWVyRXZlbnREZWZpbml0aW9uPjx0aW1lRHVyYXRpb24+UFQxSDwvdGltZUR1cmF0aW9uPjwvdGltZXJFdmVudERlZmluaXRpb24+PC9pbnRlcm1lZGlhdGVDYXRjaEV2ZW50PjxpbnRlcm1lZGlhdGVDYXRjaEV2ZW50IGlkPSJlYXJseSI+PG1lc3NhZ2VFdmVudERlZmluaXRpb24gbWVzc2FnZVJlZj0icGFpZCIvPjwvaW50ZXJtZWRpYXRlQ2F0Y2hFdmVudD4KPHNlcXVlbmNlRmxvdyBpZD0iYV9sYXRlIiBzb3VyY2VSZWY9ImEiIHRhcmdldFJlZj0ibGF0ZSIvPgo8c2VxdWVuY2VGbG93IGlkPSJhX2Vhcmx5IiBzb3VyY2VSZWY9ImEiIHRhcmdldFJlZj0iZWFybHkiLz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(1768, E'cycle.bpmn', E'f0dfabfaea5d6831e53074b5e209340dd4f36b2de9ca14885ed3ea9ad49a0dca', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJjeWNsZSIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PGludGVybWVkaWF0ZUNhdGNoRXZlbnQgaWQ9ImEiPjx0aW1lckV2ZW50RGVmaW5pdGlvbj48dGltZUR1cmF0aW9uPlBUMUg8L3RpbWVEdXJhdGlvbj48L3RpbWVyRXZlbnREZWZpbml0aW9uPjwvaW50ZXJtZWRpYXRlQ2F0Y2hFdmVudD48c3ViUHJvY2VzcyBpZD0icmVtaW5kIiB0cmlnZ2VyZWRCeUV2ZW50PSJ0cnVlIj4KICAgICAgICA8c3RhcnRFdmVudCBpZD0idGljayIgaXNJbnRlcnJ1cHRpbmc9ImZhbHNlIj4KICAgICAgICA8dGltZXJFdmVudERlZmluaXRpb24+PHRpbWVDeWNsZT5SMi9QVDFNPC90aW1lQ3ljbGU+PC90aW1lckV2ZW50RGVmaW5pdGlvbj48L3N0YXJ0RXZlbnQ+PC9zdWJQcm9jZXNzPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(1896, E'buffered_message.bpmn', E'5d9170134f7084a7aa07ec6f6d18fae5229ee3b4f3191ba98fed8555cb1c01f6', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJidWZmZXJlZF9tZXNzYWdlIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48c2VydmljZVRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0id29yayIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC9zZXJ2aWNlVGFzaz48aW50ZXJtZWRpYXRlQ2F0Y2hFdmVudCBpZD0iYiI+PG1lc3NhZ2VFdmVudERlZmluaXRpb24gbWVzc2FnZVJlZj0icGFpZCIvPjwvaW50ZXJtZWRpYXRlQ2F0Y2hFdmVudD4KPHNlcXVlbmNlRmxvdyBpZD0iYV9iIiBzb3VyY2VSZWY9ImEiIHRhcmdldFJlZj0iYiIvPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(2024, E'user_task.bpmn', E'c02df2a06210479279afef7e96acb312d904dc9ae3505719b6dfd17b872843cd', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJ1c2VyX3Rhc2siIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjx1c2VyVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp1c2VyVGFzay8+PHplZWJlOnRhc2tMaXN0ZW5lcnMvPgogICAgICAgIDx6ZWViZTphc3NpZ25tZW50RGVmaW5pdGlvbiBhc3NpZ25lZT0iYW5uIiBjYW5kaWRhdGVHcm91cHM9InNhbGVzIi8+PHplZWJlOmZvcm1EZWZpbml0aW9uIGZvcm1JZD0iZm9ybSIvPgogICAgICAgIDx6ZWViZTp0YXNrU2NoZWR1bGUgZHVlRGF0ZT0iMjAzMC0wMi0wMVQwMDowMDowMFoiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvdXNlclRhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(2152, E'completing_task.bpmn', E'81ecc39b774ff5156b185bb003a7189cd6d42ddb9d95cc92f7c15b15a6a80482', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJjb21wbGV0aW5nX3Rhc2siIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjx1c2VyVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp1c2VyVGFzay8+PHplZWJlOnRhc2tMaXN0ZW5lcnM+PHplZWJlOnRhc2tMaXN0ZW5lciBldmVudFR5cGU9ImNvbXBsZXRpbmciIHR5cGU9IndvcmsiLz48L3plZWJlOnRhc2tMaXN0ZW5lcnM+CiAgICAgICAgPHplZWJlOmFzc2lnbm1lbnREZWZpbml0aW9uIGFzc2lnbmVlPSJhbm4iIGNhbmRpZGF0ZUdyb3Vwcz0ic2FsZXMiLz48emVlYmU6Zm9ybURlZmluaXRpb24gZm9ybUlkPSJmb3JtIi8+CiAgICAgICAgPHplZWJlOnRhc2tTY2hlZHVsZSBkdWVEYXRlPSIyMDMwLTAyLTAxVDAwOjAwOjAwWiIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC91c2VyVGFzaz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(2280, E'interrupted_task.bpmn', E'3344d3fa5617a4427b911f7ea270fd458aff5abbeb2883a3afff0c325b2ef00c', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJpbnRlcnJ1cHRlZF90YXNrIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48dXNlclRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dXNlclRhc2svPjx6ZWViZTp0YXNrTGlzdGVuZXJzPjx6ZWViZTp0YXNrTGlzdGVuZXIgZXZlbnRUeXBlPSJjYW5jZWxpbmciIHR5cGU9IndvcmsiLz48L3plZWJlOnRhc2tMaXN0ZW5lcnM+CiAgICAgICAgPHplZWJlOmFzc2lnbm1lbnREZWZpbml0aW9uIGFzc2lnbmVlPSJhbm4iIGNhbmRpZGF0ZUdyb3Vwcz0ic2FsZXMiLz48emVlYmU6Zm9ybURlZmluaXRpb24gZm9ybUlkPSJmb3JtIi8+CiAgICAgICAgPHplZWJlOnRhc2tTY2hlZHVsZSBkdWVEYXRlPSIyMDMwLTAyLTAxVDAwOjAwOjAwWiIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC91c2VyVGFzaz48Ym91bmRhcnlFdmVudCBpZD0iYiIgYXR0YWNoZWRUb1JlZj0iYSI+PG1lc3NhZ2VFdmVudERlZmluaXRpb24gbWVzc2FnZVJlZj0icGFpZCIvPjwvYm91bmRhcnlFdmVudD4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(2408, E'interrupted_scope.bpmn', E'2955c330fe99e4180a98ee4cf4d86ac76cb00a907e3f27eabec9ca81b6032e14', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJpbnRlcnJ1cHRlZF9zY29wZSIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PHVzZXJUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnVzZXJUYXNrLz48emVlYmU6dGFza0xpc3RlbmVycz48emVlYmU6dGFza0xpc3RlbmVyIGV2ZW50VHlwZT0iY2FuY2VsaW5nIiB0eXBlPSJ3b3JrIi8+PC96ZWViZTp0YXNrTGlzdGVuZXJzPgogICAgICAgIDx6ZWViZTphc3NpZ25tZW50RGVmaW5pdGlvbiBhc3NpZ25lZT0iYW5uIiBjYW5kaWRhdGVHcm91cHM9InNhbGVzIi8+PHplZWJlOmZvcm1EZWZpbml0aW9uIGZvcm1JZD0iZm9ybSIvPgogICAgICAgIDx6ZWViZTp0YXNrU2NoZWR1bGUgZHVlRGF0ZT0iMjAzMC0wMi0wMVQwMDowMDowMFoiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvdXNlclRhc2s+CiAgICAgICAgPHN1YlByb2Nlc3MgaWQ9Imluc3RlYWQiIHRyaWdnZXJlZEJ5RXZlbnQ9InRydWUiPjxzdGFydEV2ZW50IGlkPSJiIj48bWVzc2FnZUV2ZW50RGVmaW5pdGlvbiBtZXNzYWdlUmVmPSJwYWlkIi8+PC9zdGFydEV2ZW50Pjwvc3ViUHJvY2Vzcz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(2536, E'cancelled.bpmn', E'667bc8e2baf1d7baad5faf7e54958f87c834d40d5cb20b7f26be9b5468f2676e', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJjYW5jZWxsZWQiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjx1c2VyVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp1c2VyVGFzay8+PHplZWJlOnRhc2tMaXN0ZW5lcnM+PHplZWJlOnRhc2tMaXN0ZW5lciBldmVudFR5cGU9ImNhbmNlbGluZyIgdHlwZT0id29yayIvPjwvemVlYmU6dGFza0xpc3RlbmVycz4KICAgICAgICA8emVlYmU6YXNzaWdubWVudERlZmluaXRpb24gYXNzaWduZWU9ImFubiIgY2FuZGlkYXRlR3JvdXBzPSJzYWxlcyIvPjx6ZWViZTpmb3JtRGVmaW5pdGlvbiBmb3JtSWQ9ImZvcm0iLz4KICAgICAgICA8emVlYmU6dGFza1NjaGVkdWxlIGR1ZURhdGU9IjIwMzAtMDItMDFUMDA6MDA6MDBaIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3VzZXJUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(2664, E'start_listener.bpmn', E'add1c0e5a582ec6bbba7dd9256f19e608c5a37644ff1c5ff35c97d67b0294082', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJzdGFydF9saXN0ZW5lciIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PHRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6ZXhlY3V0aW9uTGlzdGVuZXJzPjx6ZWViZTpleGVjdXRpb25MaXN0ZW5lciBldmVudFR5cGU9InN0YXJ0IiB0eXBlPSJ3b3JrIi8+PC96ZWViZTpleGVjdXRpb25MaXN0ZW5lcnM+PC9leHRlbnNpb25FbGVtZW50cz48L3Rhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(2792, E'end_listener.bpmn', E'08c57f378bcc7b7e1b097c89921ec2f1ac097abfa4d2297ec4c6cee8d98baa4e', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJlbmRfbGlzdGVuZXIiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjx0YXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOmV4ZWN1dGlvbkxpc3RlbmVycz48emVlYmU6ZXhlY3V0aW9uTGlzdGVuZXIgZXZlbnRUeXBlPSJlbmQiIHR5cGU9IndvcmsiLz48L3plZWJlOmV4ZWN1dGlvbkxpc3RlbmVycz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvdGFzaz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(2920, E'parallel_join.bpmn', E'eae86295cfbe26a49fede1aa56f763462509df43b9730096ce67bb2be95ca36b', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJwYXJhbGxlbF9qb2luIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48cGFyYWxsZWxHYXRld2F5IGlkPSJhIi8+PHNlcnZpY2VUYXNrIGlkPSJzbG93Ij48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9IndvcmsiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvc2VydmljZVRhc2s+PHBhcmFsbGVsR2F0ZXdheSBpZD0iam9pbiIvPgo8c2VxdWVuY2VGbG93IGlkPSJhX3Nsb3ciIHNvdXJjZVJlZj0iYSIgdGFyZ2V0UmVmPSJzbG93Ii8+PHNlcXVlbmNlRmxvdyBpZD0ic2xvd19qb2luIiBzb3VyY2VSZWY9InNsb3ciIHRhcmdldFJlZj0iam9pbiIvPgo8c2VxdWVuY2VGbG93IGlkPSJhX2pvaW4iIHNvdXJjZVJlZj0iYSIgdGFyZ2V0UmVmPSJqb2luIi8+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(3048, E'inclusive_join.bpmn', E'6cedb3d9e1819c4d5424452ee5e414b8c6decff724e049f29b1c2d0db0a40986', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJpbmNsdXNpdmVfam9pbiIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PHBhcmFsbGVsR2F0ZXdheSBpZD0iYSIvPjxzZXJ2aWNlVGFzayBpZD0ic2xvdyI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPjxpbmNsdXNpdmVHYXRld2F5IGlkPSJqb2luIi8+CjxzZXF1ZW5jZUZsb3cgaWQ9ImFfc2xvdyIgc291cmNlUmVmPSJhIiB0YXJnZXRSZWY9InNsb3ciLz48c2VxdWVuY2VGbG93IGlkPSJzbG93X2pvaW4iIHNvdXJjZVJlZj0ic2xvdyIgdGFyZ2V0UmVmPSJqb2luIi8+CjxzZXF1ZW5jZUZsb3cgaWQ9ImFfam9pbiIgc291cmNlUmVmPSJhIiB0YXJnZXRSZWY9ImpvaW4iLz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(3176, E'parallel_loop.bpmn', E'b4c041c697449147e101e84fb6dfcb88f8f6d3d988e87a8890f7a43cfb85d44d', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJwYXJhbGxlbF9sb29wIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48c2VydmljZVRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0id29yayIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PG11bHRpSW5zdGFuY2VMb29wQ2hhcmFjdGVyaXN0aWNzIGlzU2VxdWVudGlhbD0iZmFsc2UiPgogICAgICAgIDxleHRlbnNpb25FbGVtZW50cz48emVlYmU6bG9vcENoYXJhY3RlcmlzdGljcyBpbnB1dENvbGxlY3Rpb249Ij1bMSwgMiwgM10iIGlucHV0RWxlbWVudD0ibiIgb3V0cHV0Q29sbGVjdGlvbj0ib3V0Y29tZSIgb3V0cHV0RWxlbWVudD0iPW4gKiAxMCIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC9tdWx0aUluc3RhbmNlTG9vcENoYXJhY3RlcmlzdGljcz48L3NlcnZpY2VUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(3304, E'sequential_loop.bpmn', E'5af2db48f092900990faef81571b824d966cc2d12381793c1a5fec778b4aed3a', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJzZXF1ZW50aWFsX2xvb3AiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxzZXJ2aWNlVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48bXVsdGlJbnN0YW5jZUxvb3BDaGFyYWN0ZXJpc3RpY3MgaXNTZXF1ZW50aWFsPSJ0cnVlIj4KICAgICAgICA8ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOmxvb3BDaGFyYWN0ZXJpc3RpY3MgaW5wdXRDb2xsZWN0aW9uPSI9WzEsIDIsIDNdIiBpbnB1dEVsZW1lbnQ9Im4iIG91dHB1dENvbGxlY3Rpb249Im91dGNvbWUiIG91dHB1dEVsZW1lbnQ9Ij1uICogMTAiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbXVsdGlJbnN0YW5jZUxvb3BDaGFyYWN0ZXJpc3RpY3M+PC9zZXJ2aWNlVGFzaz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(3432, E'compensable.bpmn', E'0645caee77e4c405d11d5ed7f79c212b217fa22bd639fd00f2e8337757732983', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJjb21wZW5zYWJsZSIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PHRhc2sgaWQ9ImEiLz48c2VydmljZVRhc2sgaWQ9ImIiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0id29yayIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC9zZXJ2aWNlVGFzaz4KICAgICAgICA8Ym91bmRhcnlFdmVudCBpZD0idW5kb2FibGUiIGF0dGFjaGVkVG9SZWY9ImEiPjxjb21wZW5zYXRlRXZlbnREZWZpbml0aW9uLz48L2JvdW5kYXJ5RXZlbnQ+CiAgICAgICAgPHNlcnZpY2VUYXNrIGlkPSJ1bmRvIiBpc0ZvckNvbXBlbnNhdGlvbj0idHJ1ZSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPjxhc3NvY2lhdGlvbiBpZD0ieCIgc291cmNlUmVmPSJ1bmRvYWJsZSIgdGFyZ2V0UmVmPSJ1bmRvIi8+CiAgICAgICAgPGVuZEV2ZW50IGlkPSJjb21wZW5zYXRlIj48Y29tcGVuc2F0ZUV2ZW50RGVmaW5pdGlvbi8+PC9lbmRFdmVudD4KPHNlcXVlbmNlRmxvdyBpZD0iYV9iIiBzb3VyY2VSZWY9ImEiIHRhcmdldFJlZj0iYiIvPjxzZXF1ZW5jZUZsb3cgaWQ9ImJfY29tcGVuc2F0ZSIgc291cmNlUmVmPSJiIiB0YXJnZXRSZWY9ImNvbXBlbnNhdGUiLz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(3560, E'compensating.bpmn', E'0a73aa5f9305d743c845df4a138f5b10c44713b7dd347162b119157ca03fcac8', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJjb21wZW5zYXRpbmciIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjx0YXNrIGlkPSJhIi8+PHRhc2sgaWQ9ImIiLz4KICAgICAgICA8Ym91bmRhcnlFdmVudCBpZD0idW5kb2FibGUiIGF0dGFjaGVkVG9SZWY9ImEiPjxjb21wZW5zYXRlRXZlbnREZWZpbml0aW9uLz48L2JvdW5kYXJ5RXZlbnQ+CiAgICAgICAgPHNlcnZpY2VUYXNrIGlkPSJ1bmRvIiBpc0ZvckNvbXBlbnNhdGlvbj0idHJ1ZSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPjxhc3NvY2lhdGlvbiBpZD0ieCIgc291cmNlUmVmPSJ1bmRvYWJsZSIgdGFyZ2V0UmVmPSJ1bmRvIi8+CiAgICAgICAgPGVuZEV2ZW50IGlkPSJjb21wZW5zYXRlIj48Y29tcGVuc2F0ZUV2ZW50RGVmaW5pdGlvbi8+PC9lbmRFdmVudD4KPHNlcXVlbmNlRmxvdyBpZD0iYV9iIiBzb3VyY2VSZWY9ImEiIHRhcmdldFJlZj0iYiIvPjxzZXF1ZW5jZUZsb3cgaWQ9ImJfY29tcGVuc2F0ZSIgc291cmNlUmVmPSJiIiB0YXJnZXRSZWY9ImNvbXBlbnNhdGUiLz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(3688, E'calling.bpmn', E'6cc9f5d20e2c7f96b8f98859e9fe2c572e4f9b30c34259e456ca6b897803adf2', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJjYWxsaW5nIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48Y2FsbEFjdGl2aXR5IGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOmNhbGxlZEVsZW1lbnQgcHJvY2Vzc0lkPSJwYXJhbGxlbF9sb29wIi8+PC9leHRlbnNpb25FbGVtZW50cz48L2NhbGxBY3Rpdml0eT4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(3816, E'ad_hoc.bpmn', E'2fb1dd0de033a0db7830328919fc3da90e28db43e0a3637d1ae2116e33bb2b63', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJhZF9ob2MiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxhZEhvY1N1YlByb2Nlc3MgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0id29yayIvPjx6ZWViZTphZEhvYyBvdXRwdXRDb2xsZWN0aW9uPSJvdXRjb21lIiBvdXRwdXRFbGVtZW50PSI9NyIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PHNlcnZpY2VUYXNrIGlkPSJ0b29sIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9IndvcmsiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvc2VydmljZVRhc2s+CiAgICAgICAgPC9hZEhvY1N1YlByb2Nlc3M+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(3944, E'terminate_after.bpmn', E'0fa1eeb7e172a23f144d1bed9153dd2e545ae6672c0f2dad931a04446b9bea13', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJ0ZXJtaW5hdGVfYWZ0ZXIiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxzZXJ2aWNlVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPjxzZXJ2aWNlVGFzayBpZD0ibmV2ZXIiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0ibmV2ZXIiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvc2VydmljZVRhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9ImFfbmV2ZXIiIHNvdXJjZVJlZj0iYSIgdGFyZ2V0UmVmPSJuZXZlciIvPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(4072, E'job_task.bpmn', E'f6f2467bd8989e30ced4d014a16e6771bb10a285489588091d982894a6f69a3c', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJqb2JfdGFzayIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PHVzZXJUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOmFzc2lnbm1lbnREZWZpbml0aW9uIGNhbmRpZGF0ZUdyb3Vwcz0ic2FsZXMiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvdXNlclRhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(4200, E'suspended.bpmn', E'de03aa1ca640900f0a787f4d2bdceea03b0d7ac68e4c40b5d78e23d8ac69cc9f', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJzdXNwZW5kZWQiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxpbnRlcm1lZGlhdGVDYXRjaEV2ZW50IGlkPSJhIj48bWVzc2FnZUV2ZW50RGVmaW5pdGlvbiBtZXNzYWdlUmVmPSJwYWlkIi8+PC9pbnRlcm1lZGlhdGVDYXRjaEV2ZW50Pgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(4328, E'throttled.bpmn', E'f516ed08f3707e0bc1d3ab0a6874703e130cda4802e1883a049de9a7a96655e5', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJ0aHJvdHRsZWQiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxzZXJ2aWNlVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTpqb2JQcmlvcml0eURlZmluaXRpb24gcHJpb3JpdHk9IjciLz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0idGhyb3R0bGVkIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(4456, E'passed_over.bpmn', E'bb80a6cbeafee290787df72716463062a3a8f67466d0afa6f30a8386af51913a', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJwYXNzZWRfb3ZlciIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PHNlcnZpY2VUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9IndvcmsiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvc2VydmljZVRhc2s+PGludGVybWVkaWF0ZUNhdGNoRXZlbnQgaWQ9ImIiPjxtZXNzYWdlRXZlbnREZWZpbml0aW9uIG1lc3NhZ2VSZWY9InBhaWQiLz48L2ludGVybWVkaWF0ZUNhdGNoRXZlbnQ+CjxzZXF1ZW5jZUZsb3cgaWQ9ImFfYiIgc291cmNlUmVmPSJhIiB0YXJnZXRSZWY9ImIiLz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(4584, E'staged_one.bpmn', E'0d6380fa3c43baed5c7cd28f16a09ab62f3a349f9889f0bf8b62993035c7753a', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJzdGFnZWRfb25lIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48aW50ZXJtZWRpYXRlQ2F0Y2hFdmVudCBpZD0iYSI+PHNpZ25hbEV2ZW50RGVmaW5pdGlvbiBzaWduYWxSZWY9InN0YWdlZCIvPjwvaW50ZXJtZWRpYXRlQ2F0Y2hFdmVudD4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(4712, E'staged_two.bpmn', E'8be7840be081e9514eee991af99e15794c3e260dffb89e783507c5ab5a36c26f', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJzdGFnZWRfdHdvIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48aW50ZXJtZWRpYXRlQ2F0Y2hFdmVudCBpZD0iYSI+PHNpZ25hbEV2ZW50RGVmaW5pdGlvbiBzaWduYWxSZWY9InN0YWdlZCIvPjwvaW50ZXJtZWRpYXRlQ2F0Y2hFdmVudD4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(4840, E'agenda.bpmn', E'ee2e526793f873054ed7ad2d5685f8b71135800207c6551e7fbb22897397774b', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJhZ2VuZGEiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjx0YXNrIGlkPSJhIi8+PHRhc2sgaWQ9ImIiLz4KPHNlcXVlbmNlRmxvdyBpZD0iYV9iIiBzb3VyY2VSZWY9ImEiIHRhcmdldFJlZj0iYiIvPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(4968, E'by_message.bpmn', E'd38566cd3148735b5068020d37d160c9f0ee9c68c8e389ffe0c0555b8a7787ea', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJieV9tZXNzYWdlIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiPjxtZXNzYWdlRXZlbnREZWZpbml0aW9uIG1lc3NhZ2VSZWY9Im9yZGVyZWQiLz48L3N0YXJ0RXZlbnQ+PHNlcnZpY2VUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9IndvcmsiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvc2VydmljZVRhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(5096, E'by_signal.bpmn', E'17bd5dd45e702d526d7b88ac8828673e5621a2d952a014c1ac1b1d9962fcd871', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJieV9zaWduYWwiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCI+PHNpZ25hbEV2ZW50RGVmaW5pdGlvbiBzaWduYWxSZWY9Im9wZW5lZCIvPjwvc3RhcnRFdmVudD48c2VydmljZVRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0id29yayIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC9zZXJ2aWNlVGFzaz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(5224, E'by_timer.bpmn', E'490a9cee0aad6c349f4876d9c98c75147c6d3a450e2dd451b8b7719ce09a7ce4', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJieV90aW1lciIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ij48dGltZXJFdmVudERlZmluaXRpb24+PHRpbWVDeWNsZT5SMS9QVDFIPC90aW1lQ3ljbGU+PC90aW1lckV2ZW50RGVmaW5pdGlvbj48L3N0YXJ0RXZlbnQ+PHNlcnZpY2VUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9IndvcmsiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvc2VydmljZVRhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(5416, E'by_condition.bpmn', E'39d6d437e8a8baa230b2c548e7e65af5b24cd5dc016ea50ecf9c27d919bfc727', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8c2lnbmFsIGlkPSJzdGFnZWQiIG5hbWU9InN0YWdlZCIvPjxlcnJvciBpZD0iRSIgZXJyb3JDb2RlPSJFIi8+Cjxwcm9jZXNzIGlkPSJieV9jb25kaXRpb24iIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCI+PGNvbmRpdGlvbmFsRXZlbnREZWZpbml0aW9uPjxjb25kaXRpb24+PXJlYWR5PC9jb25kaXRpb24+PC9jb25kaXRpb25hbEV2ZW50RGVmaW5pdGlvbj48L3N0YXJ0RXZlbnQ+PHNlcnZpY2VUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9IndvcmsiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvc2VydmljZVRhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(5544, E'rules.dmn', E'd33aea388d2437e8a81b3ccb0793ea8346496293f506a1fc2c19e51626e44f94', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwczovL3d3dy5vbWcub3JnL3NwZWMvRE1OLzIwMTkxMTExL01PREVMLyIgaWQ9ImciIG5hbWU9IkciIG5hbWVzcGFjZT0idXJuOnRlc3RzIj4KPGRlY2lzaW9uIGlkPSJkIiBuYW1lPSJEIj48bGl0ZXJhbEV4cHJlc3Npb24+PHRleHQ+NDI8L3RleHQ+PC9saXRlcmFsRXhwcmVzc2lvbj48L2RlY2lzaW9uPgo8L2RlZmluaXRpb25zPg=='),
(5736, E'review.form', E'42441c0893369dd764e6999334a58e9e16d7b27ae48ae144ef385433e633a505', E'eyJpZCI6ICJmb3JtIn0=');

DELETE FROM signal_receivers;
INSERT INTO signal_receivers VALUES
(22312, 31883, 22568),
(22696, 31883, 22952);

DELETE FROM signals;
INSERT INTO signals VALUES
(31883, E'staged', E'$fl1$a387789e41bf$b5dMreWBNlB+jFzbslq9Cy67TZxgjGlx5R+ldt63x4dYLuGMd7F5EZ5OPW0C6Dc/aBGFNkgKYvGxrVYKEHSJg2H0TQ==');

DELETE FROM start_keys;
INSERT INTO start_keys VALUES
(6269380206567288752, 25128);

DELETE FROM start_timers;
INSERT INTO start_timers VALUES
(5352, 5288, E'start', 1893459600000, 1, E'R1/PT1H');

DELETE FROM subscriptions;
INSERT INTO subscriptions VALUES
(9320, 9256, 9064, 9064, E'a', E'message', E'MESSAGE', 1893456000000, E'paid', E'message\x010é', E'messageé', NULL),
(10088, 10024, 9832, 9832, E'a', E'signal', E'SIGNAL', 1893456000000, E'open', E'', E'open', NULL),
(10472, 10408, 10216, 10216, E'a', E'condition', E'CONDITION', 1893456000000, E'', E'', NULL, NULL),
(10920, 10792, 10600, 10600, E'early', E'race', E'MESSAGE', 1893456000000, E'paid', E'race\x010é', E'raceé', NULL),
(22568, 22504, 22312, 22312, E'a', E'staged_one', E'SIGNAL', 1893456000000, E'staged', E'', E'staged', NULL),
(22952, 22888, 22696, 22696, E'a', E'staged_two', E'SIGNAL', 1893456000000, E'staged', E'', E'staged', NULL),
(31400, 31336, 21928, 21928, E'b', E'passed_over', E'MESSAGE', 1893456060000, E'paid', E'passed_over\x010é', E'overé passed', NULL);

DELETE FROM throttles;
INSERT INTO throttles VALUES
(2098440966289848334, E'throttled', 1, 3000000, NULL, 0);

DELETE FROM timers;
INSERT INTO timers VALUES
(9704, 9640, 9448, 9448, E'a', 1893459600000, 1, E'PT1H', 0),
(10856, 10792, 10600, 10600, E'late', 1893459600000, 1, E'PT1H', 0),
(11368, 11304, 11048, 11048, E'a', 1893459600000, 1, E'PT1H', 0),
(31144, 11048, 11048, 11048, E'tick', 1893456120000, 1, E'R2/PT1M', 0);

DELETE FROM user_tasks;
INSERT INTO user_tasks VALUES
(12136, 12072, 11880, 11880, E'a', NULL, E'CREATED', E'ann', E'[]', E'[
"sales"
]', 1896134400000, NULL, 50, E'form', 5800, NULL, NULL, 1893456000000, NULL, NULL, NULL, NULL),
(12520, 12456, 12264, 12264, E'a', NULL, E'COMPLETING', E'ann', E'[]', E'[
"sales"
]', 1896134400000, NULL, 50, E'form', 5800, NULL, NULL, 1893456000000, NULL, E'{"event":"completing","variables":{"outcome":"approved"},"listeners_started":1}', NULL, NULL),
(12968, 12840, 12648, 12648, E'a', NULL, E'CANCELING', E'ann', E'[]', E'[
"sales"
]', 1896134400000, NULL, 50, E'form', 5800, NULL, NULL, 1893456000000, NULL, E'{"event":"canceling","listeners_started":1}', NULL, NULL),
(13416, 13352, 13096, 13096, E'a', NULL, E'CANCELING', E'ann', E'[]', E'[
"sales"
]', 1896134400000, NULL, 50, E'form', 5800, NULL, NULL, 1893456000000, NULL, E'{"event":"canceling","listeners_started":1}', NULL, NULL),
(13800, 13736, 13544, 13544, E'a', NULL, E'CANCELING', E'ann', E'[]', E'[
"sales"
]', 1896134400000, NULL, 50, E'form', 5800, NULL, NULL, 1893456000000, NULL, E'{"event":"canceling","listeners_started":1}', NULL, NULL);

DELETE FROM variable_instances;
INSERT INTO variable_instances VALUES
(5992, 5928, 5928, 5928, E'id', E'"finished\\u0000é"'),
(6248, 5928, 5928, 5928, E'outcome', E'42'),
(6440, 6376, 6376, 6376, E'id', E'"job\\u0000é"'),
(6824, 6760, 6760, 6760, E'id', E'"leased\\u0000é"'),
(7208, 7144, 7144, 7144, E'id', E'"backing_off\\u0000é"'),
(7592, 7528, 7528, 7528, E'id', E'"out_of_retries\\u0000é"'),
(7976, 7912, 7912, 7912, E'id', E'"uncaught_error\\u0000é"'),
(8360, 8296, 8296, 8296, E'id', E'"failed_input\\u0000é"'),
(8744, 8680, 8680, 8680, E'id', E'"failed_output\\u0000é"'),
(9128, 9064, 9064, 9064, E'id', E'"message\\u0000é"'),
(9512, 9448, 9448, 9448, E'id', E'"timer\\u0000é"'),
(9896, 9832, 9832, 9832, E'id', E'"signal\\u0000é"'),
(10280, 10216, 10216, 10216, E'id', E'"condition\\u0000é"'),
(10664, 10600, 10600, 10600, E'id', E'"race\\u0000é"'),
(11112, 11048, 11048, 11048, E'id', E'"cycle\\u0000é"'),
(11560, 11496, 11496, 11496, E'id', E'"buffered_message\\u0000é"'),
(11944, 11880, 11880, 11880, E'id', E'"user_task\\u0000é"'),
(12328, 12264, 12264, 12264, E'id', E'"completing_task\\u0000é"'),
(12712, 12648, 12648, 12648, E'id', E'"interrupted_task\\u0000é"'),
(13160, 13096, 13096, 13096, E'id', E'"interrupted_scope\\u0000é"'),
(13608, 13544, 13544, 13544, E'id', E'"cancelled\\u0000é"'),
(13992, 13928, 13928, 13928, E'id', E'"start_listener\\u0000é"'),
(14376, 14312, 14312, 14312, E'id', E'"end_listener\\u0000é"'),
(14760, 14696, 14696, 14696, E'id', E'"parallel_join\\u0000é"'),
(15208, 15144, 15144, 15144, E'id', E'"inclusive_join\\u0000é"'),
(15656, 15592, 15592, 15592, E'id', E'"parallel_loop\\u0000é"'),
(15848, 15784, 15592, 15592, E'outcome', E'[null,null,null]'),
(16296, 15976, 15592, 15592, E'n', E'2'),
(16360, 15976, 15592, 15592, E'loopCounter', E'2'),
(16488, 16040, 15592, 15592, E'n', E'3'),
(16552, 16040, 15592, 15592, E'loopCounter', E'3'),
(16808, 16744, 16744, 16744, E'id', E'"sequential_loop\\u0000é"'),
(17000, 16936, 16744, 16744, E'outcome', E'[null,null,null]'),
(17448, 17384, 17384, 17384, E'id', E'"compensable\\u0000é"'),
(17896, 17832, 17832, 17832, E'id', E'"compensating\\u0000é"'),
(18536, 18472, 18472, 18472, E'id', E'"calling\\u0000é"'),
(18792, 18728, 18728, 18472, E'id', E'"calling\\u0000é"'),
(18984, 18920, 18728, 18472, E'outcome', E'[null,null,null]'),
(19240, 19048, 18728, 18472, E'n', E'1'),
(19304, 19048, 18728, 18472, E'loopCounter', E'1'),
(19432, 19112, 18728, 18472, E'n', E'2'),
(19496, 19112, 18728, 18472, E'loopCounter', E'2'),
(19624, 19176, 18728, 18472, E'n', E'3'),
(19688, 19176, 18728, 18472, E'loopCounter', E'3'),
(19944, 19880, 19880, 19880, E'id', E'"ad_hoc\\u0000é"'),
(20136, 20072, 19880, 19880, E'adHocSubProcessElements', E'[{"elementId":"tool"}]'),
(20200, 20072, 19880, 19880, E'outcome', E'[]'),
(20456, 20392, 20392, 20392, E'id', E'"terminate_after\\u0000é"'),
(20840, 20776, 20776, 20776, E'id', E'"job_task\\u0000é"'),
(21224, 21160, 21160, 21160, E'id', E'"suspended\\u0000é"'),
(21608, 21544, 21544, 21544, E'id', E'"throttled\\u0000é"'),
(21992, 21928, 21928, 21928, E'id', E'"passed_over\\u0000é"'),
(22376, 22312, 22312, 22312, E'id', E'"staged_one\\u0000é"'),
(22760, 22696, 22696, 22696, E'id', E'"staged_two\\u0000é"'),
(23464, 8872, 8680, 8680, E'given', E'"kept"'),
(23784, 23720, 16744, 16744, E'n', E'2'),
(23848, 23720, 16744, 16744, E'loopCounter', E'2'),
(25320, 25128, 25128, 25128, E'outcome', E'"holder"'),
(31790, 20776, 20776, 20776, E'scan', E'$fl1$a387789e41bf$2rMQDVso1m7AVRDKurOQ/mnfoZLlHrrdr+b7YlrFTI7THZQfuar/dpofKzbjL8CoUMoqWeo2XKpbYWsBbGcXph+ujwHAib0lm8ou21HD7OqkGBcTCX98ls9fqlynHjhsHCKmjoa+N4qN2xd5o//HUEuPjE+F2m54DkWUXpVLR8iL0fyt0nn4rWSDsn3oHFnivMA0fxJdqDSoaAp10skFlg8pChtghJ/BtcajhJmdS6NUgb9CmGqjzRkPYWhICXmcS4oqjVkGVIAZbLVRY7Y/VQeJZmGmhJQVOd539xZgb18k79qT5Q9BEYZ06VnGNh8y3LTP4R4T0JUPGZuxNd00A9+pyveEj0bwx3TGAheVr7L+NbAvI8dIRRZSJ6cbsg9EB+zoodfSTkcshO4q0BfuqsreLDRNaC5uO6dz0ep/Zpg3fsnyus0GWnSMQNVrExAawk61aXBecW0N7U/rH+4NWLWLrRv5yHfxW8mpn2LjOfAlyymOlpFnLzGeFnpUD8Hm7D2AHLWJYlgi7kXxxQKHjWQCRgwZcw==');
