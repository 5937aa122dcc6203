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

DELETE FROM agendas;
INSERT INTO agendas VALUES
(22863, 4, 23055, E'[["FINISH",22991]]');

DELETE FROM commits;
INSERT INTO commits VALUES
(0, 0, 0, 1, -1, False, '{}', '{}'),
(1, 7671863826449734598, 0, 5071, 15, True, '{}', '{}'),
(2, 2499279908338693936, 10, 5519, 15, False, '{5135}', '{7513978103323655155}'),
(3, 4591214771666033327, 17, 5903, 15, False, '{5583}', '{-4781318605021920775}'),
(4, 5358702655339050874, 24, 6287, 15, False, '{5967}', '{1419135947778945277}'),
(5, 413552296844291285, 31, 6671, 15, False, '{6351}', '{977008729513772623}'),
(6, 6531427519948476062, 38, 7055, 15, False, '{6735}', '{5932065200487883608}'),
(7, 1011888196679549864, 45, 7439, 15, False, '{7119}', '{1908858047173135566}'),
(8, 5363897409668943127, 53, 7823, 15, False, '{7503}', '{-719021787283887005}'),
(9, 5648144095414982249, 60, 8207, 15, False, '{7887}', '{222926027126075883}'),
(10, 5178612032285094871, 67, 8591, 15, False, '{8271}', '{-2808427752187964453,1475370887228281619}'),
(11, 1827635631829596029, 74, 8975, 15, False, '{8655}', '{-6530398914260864287}'),
(12, 6284392994597780960, 81, 9359, 15, False, '{9039}', '{4730037434187105568,-5348765498702461224}'),
(13, 6970980739124613575, 88, 9743, 15, False, '{9423}', '{-5785044556422375606}'),
(14, 5269476511856249669, 96, 10191, 15, False, '{9807}', '{-5079562985509818541,532623439746860923}'),
(15, 5503189341127771510, 104, 10639, 15, False, '{10255}', '{-1099714309763880779}'),
(16, 9006446955757525810, 111, 11023, 15, False, '{10703}', '{-1117005924759311886}'),
(17, 3018975454410134480, 119, 11407, 15, False, '{11087}', '{-8675536836433400928}'),
(18, 5322319233665851345, 127, 11791, 15, False, '{11471}', '{3441975579952373814}'),
(19, 1002145356688634400, 136, 12239, 15, False, '{11855}', '{-5976188128352052148,-1097474255831736676}'),
(20, 312057429436969638, 145, 12687, 15, False, '{12303}', '{-6081612369084460446,-1342832605594473137}'),
(21, 418843589328449160, 153, 13071, 15, False, '{12751}', '{-4516604345019167030}'),
(22, 4516117435565515463, 160, 13455, 15, False, '{13135}', '{-4705917765414629137}'),
(23, 8072950808884438635, 167, 13839, 15, False, '{13519}', '{6771540570119476763}'),
(24, 1327828981815726118, 178, 14287, 15, False, '{13903}', '{-1757090205612233356}'),
(25, 8567197878024777190, 189, 14735, 15, False, '{14351}', '{-4326999527828135219}'),
(26, 6241720291602212521, 208, 15887, 15, False, '{14799}', '{6971877288395355954}'),
(27, 8286061911941605457, 219, 16527, 15, False, '{15951}', '{5200721595222414802}'),
(28, 5717077600387585913, 229, 16975, 15, False, '{16591}', '{628720355028957143}'),
(29, 5556047162539001798, 245, 17615, 15, False, '{17039}', '{3314598410009070371}'),
(30, 4787562435495811939, 271, 19023, 15, False, '{17679}', '{1728206183188123052}'),
(31, 7420511878574856184, 280, 19535, 15, False, '{19087}', '{-766461300939102714}'),
(32, 3775979920538231642, 287, 19919, 15, False, '{19599}', '{368848437535806673}'),
(33, 3151725333147218345, 288, 19983, 15, False, '{5967}', '{}'),
(34, 8839680975714641591, 289, 20047, 15, False, '{6351}', '{}'),
(35, 3228828115926085564, 291, 20175, 15, False, '{6735}', '{}'),
(36, 1675421588224960240, 294, 20303, 15, False, '{7119}', '{}'),
(37, 8103047841902078345, 298, 20495, 15, False, '{7887}', '{}'),
(38, 4110864867248793376, 301, 20559, 15, False, '{14799}', '{}'),
(39, 5950836419288411151, 308, 20879, 15, False, '{15951}', '{}'),
(40, 2452263964942117890, 312, 21135, 15, False, '{19087}', '{}'),
(41, 2917788208606200289, 313, 21263, 15, False, '{11471}', '{}'),
(42, 7885038180821272030, 314, 21391, 15, False, '{12751}', '{}'),
(43, 6142249623991978361, 314, 21519, 15, False, '{}', '{5371912527071180128,-6996758168215363890}'),
(44, 6027362941175215642, 317, 21711, 15, False, '{11855}', '{6856654205339640838,5786209297693332975}'),
(45, 3269238490430276761, 320, 21903, 15, False, '{12303}', '{4091243865775136303,2547509268883079947}'),
(46, 4562894887788591923, 329, 22415, 15, False, '{22031}', '{-7383420673653849451,6905970538533014107}'),
(47, 3839291901297087068, 329, 22543, 15, False, '{}', '{-7383420673653849451}'),
(48, 7259308826622008821, 335, 22799, 15, False, '{10255}', '{}'),
(49, 611677372069440313, 340, 23119, 15, False, '{22863}', '{2884818784601900168}');

DELETE FROM decision_evaluations;
INSERT INTO decision_evaluations VALUES
(5391, 4815, 5135, 5135, 5327, 1893456000000, NULL, E'{"output":42,"failure":null,"failed_decision_id":null,"decisions":[{"decision_id":"d","name":"D","kind":"LITERAL_EXPRESSION","output":42,"inputs":[],"matched_rules":[]}]}');

DELETE FROM definitions;
INSERT INTO definitions VALUES
(143, E'PROCESS', E'finished', 1, NULL, NULL, 79, 15, 1893456000000, E'[]', 0),
(271, E'PROCESS', E'job', 1, NULL, NULL, 207, 15, 1893456000000, E'[]', 0),
(399, E'PROCESS', E'leased', 1, NULL, NULL, 335, 15, 1893456000000, E'[]', 0),
(527, E'PROCESS', E'backing_off', 1, NULL, NULL, 463, 15, 1893456000000, E'[]', 0),
(655, E'PROCESS', E'out_of_retries', 1, NULL, NULL, 591, 15, 1893456000000, E'[]', 0),
(783, E'PROCESS', E'uncaught_error', 1, NULL, NULL, 719, 15, 1893456000000, E'[]', 0),
(911, E'PROCESS', E'failed_input', 1, NULL, NULL, 847, 15, 1893456000000, E'[]', 0),
(1039, E'PROCESS', E'failed_output', 1, NULL, NULL, 975, 15, 1893456000000, E'[]', 0),
(1167, E'PROCESS', E'message', 1, NULL, NULL, 1103, 15, 1893456000000, E'[]', 0),
(1295, E'PROCESS', E'timer', 1, NULL, NULL, 1231, 15, 1893456000000, E'[]', 0),
(1423, E'PROCESS', E'signal', 1, NULL, NULL, 1359, 15, 1893456000000, E'[]', 0),
(1551, E'PROCESS', E'condition', 1, NULL, NULL, 1487, 15, 1893456000000, E'[]', 0),
(1679, E'PROCESS', E'race', 1, NULL, NULL, 1615, 15, 1893456000000, E'[]', 0),
(1807, E'PROCESS', E'cycle', 1, NULL, NULL, 1743, 15, 1893456000000, E'[]', 0),
(1935, E'PROCESS', E'buffered_message', 1, NULL, NULL, 1871, 15, 1893456000000, E'[]', 0),
(2063, E'PROCESS', E'user_task', 1, NULL, NULL, 1999, 15, 1893456000000, E'[]', 0),
(2191, E'PROCESS', E'completing_task', 1, NULL, NULL, 2127, 15, 1893456000000, E'[]', 0),
(2319, E'PROCESS', E'interrupted_task', 1, NULL, NULL, 2255, 15, 1893456000000, E'[]', 0),
(2447, E'PROCESS', E'interrupted_scope', 1, NULL, NULL, 2383, 15, 1893456000000, E'[]', 0),
(2575, E'PROCESS', E'cancelled', 1, NULL, NULL, 2511, 15, 1893456000000, E'[]', 0),
(2703, E'PROCESS', E'start_listener', 1, NULL, NULL, 2639, 15, 1893456000000, E'[]', 0),
(2831, E'PROCESS', E'end_listener', 1, NULL, NULL, 2767, 15, 1893456000000, E'[]', 0),
(2959, E'PROCESS', E'parallel_join', 1, NULL, NULL, 2895, 15, 1893456000000, E'[]', 0),
(3087, E'PROCESS', E'inclusive_join', 1, NULL, NULL, 3023, 15, 1893456000000, E'[]', 0),
(3215, E'PROCESS', E'parallel_loop', 1, NULL, NULL, 3151, 15, 1893456000000, E'[]', 0),
(3343, E'PROCESS', E'sequential_loop', 1, NULL, NULL, 3279, 15, 1893456000000, E'[]', 0),
(3471, E'PROCESS', E'compensable', 1, NULL, NULL, 3407, 15, 1893456000000, E'[]', 0),
(3599, E'PROCESS', E'compensating', 1, NULL, NULL, 3535, 15, 1893456000000, E'[]', 0),
(3727, E'PROCESS', E'calling', 1, NULL, NULL, 3663, 15, 1893456000000, E'[]', 0),
(3855, E'PROCESS', E'ad_hoc', 1, NULL, NULL, 3791, 15, 1893456000000, E'[]', 0),
(3983, E'PROCESS', E'terminate_after', 1, NULL, NULL, 3919, 15, 1893456000000, E'[]', 0),
(4111, E'PROCESS', E'agenda', 1, NULL, NULL, 4047, 15, 1893456000000, E'[]', 0),
(4239, E'PROCESS', E'by_message', 1, NULL, NULL, 4175, 15, 1893456000000, E'[["MESSAGE","ordered","start"]]', 0),
(4367, E'PROCESS', E'by_signal', 1, NULL, NULL, 4303, 15, 1893456000000, E'[["SIGNAL","opened","start"]]', 0),
(4495, E'PROCESS', E'by_timer', 1, NULL, NULL, 4431, 15, 1893456000000, E'[]', 0),
(4687, E'PROCESS', E'by_condition', 1, NULL, NULL, 4623, 15, 1893456000000, E'[["CONDITION","","start"]]', 0),
(4815, E'DECISION', E'd', 1, NULL, E'D', 4751, 15, 1893456000000, E'[]', 0),
(4879, E'DECISION_GRAPH', E'g', 1, NULL, E'G', 4751, 15, 1893456000000, E'[]', 0),
(5007, E'FORM', E'form', 1, NULL, NULL, 4943, 15, 1893456000000, E'[]', 0);

DELETE FROM deliveries;
INSERT INTO deliveries VALUES
(21583, E'interrupted_task', 11855, E'b', 1893456000000),
(21775, E'interrupted_scope', 12303, E'b', 1893456000000),
(21967, E'by_message', 22031, E'start', 1893456000000);

DELETE FROM element_instances;
INSERT INTO element_instances VALUES
(5135, 5135, 5135, NULL, E'finished', E'PROCESS', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(5263, 5135, 5135, 5135, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(5327, 5135, 5135, 5135, E'a', E'BUSINESS_RULE_TASK', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(5583, 5583, 5583, NULL, E'job', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(5711, 5583, 5583, 5583, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(5775, 5583, 5583, 5583, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(5967, 5967, 5967, NULL, E'leased', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(6095, 5967, 5967, 5967, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(6159, 5967, 5967, 5967, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(6351, 6351, 6351, NULL, E'backing_off', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(6479, 6351, 6351, 6351, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(6543, 6351, 6351, 6351, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(6735, 6735, 6735, NULL, E'out_of_retries', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(6863, 6735, 6735, 6735, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(6927, 6735, 6735, 6735, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(7119, 7119, 7119, NULL, E'uncaught_error', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(7247, 7119, 7119, 7119, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(7311, 7119, 7119, 7119, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(7503, 7503, 7503, NULL, E'failed_input', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(7631, 7503, 7503, 7503, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(7695, 7503, 7503, 7503, E'a', E'SERVICE_TASK', NULL, E'ACTIVATING', 1893456000000, NULL, NULL),
(7887, 7887, 7887, NULL, E'failed_output', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(8015, 7887, 7887, 7887, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(8079, 7887, 7887, 7887, E'a', E'SERVICE_TASK', NULL, E'COMPLETING', 1893456000000, NULL, NULL),
(8271, 8271, 8271, NULL, E'message', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(8399, 8271, 8271, 8271, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(8463, 8271, 8271, 8271, E'a', E'INTERMEDIATE_CATCH_EVENT', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(8655, 8655, 8655, NULL, E'timer', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(8783, 8655, 8655, 8655, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(8847, 8655, 8655, 8655, E'a', E'INTERMEDIATE_CATCH_EVENT', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(9039, 9039, 9039, NULL, E'signal', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(9167, 9039, 9039, 9039, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(9231, 9039, 9039, 9039, E'a', E'INTERMEDIATE_CATCH_EVENT', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(9423, 9423, 9423, NULL, E'condition', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(9551, 9423, 9423, 9423, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(9615, 9423, 9423, 9423, E'a', E'INTERMEDIATE_CATCH_EVENT', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(9807, 9807, 9807, NULL, E'race', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(9935, 9807, 9807, 9807, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(9999, 9807, 9807, 9807, E'a', E'EVENT_BASED_GATEWAY', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(10255, 10255, 10255, NULL, E'cycle', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(10383, 10255, 10255, 10255, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(10511, 10255, 10255, 10255, E'a', E'INTERMEDIATE_CATCH_EVENT', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(10703, 10703, 10703, NULL, E'buffered_message', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(10831, 10703, 10703, 10703, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(10895, 10703, 10703, 10703, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(11087, 11087, 11087, NULL, E'user_task', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(11215, 11087, 11087, 11087, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(11279, 11087, 11087, 11087, E'a', E'USER_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(11471, 11471, 11471, NULL, E'completing_task', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(11599, 11471, 11471, 11471, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(11663, 11471, 11471, 11471, E'a', E'USER_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(11855, 11855, 11855, NULL, E'interrupted_task', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(11983, 11855, 11855, 11855, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(12047, 11855, 11855, 11855, E'a', E'USER_TASK', NULL, E'TERMINATING', 1893456000000, NULL, E'{"via":"b","payload":[{"outcome":"paid"},"MESSAGE"]}'),
(12303, 12303, 12303, NULL, E'interrupted_scope', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"via":"instead","payload":[{"outcome":"paid"},"MESSAGE"],"interrupted":true}'),
(12431, 12303, 12303, 12303, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(12559, 12303, 12303, 12303, E'a', E'USER_TASK', NULL, E'TERMINATING', 1893456000000, NULL, NULL),
(12751, 12751, 12751, NULL, E'cancelled', E'PROCESS', NULL, E'TERMINATING', 1893456000000, NULL, NULL),
(12879, 12751, 12751, 12751, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(12943, 12751, 12751, 12751, E'a', E'USER_TASK', NULL, E'TERMINATING', 1893456000000, NULL, NULL),
(13135, 13135, 13135, NULL, E'start_listener', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(13263, 13135, 13135, 13135, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(13327, 13135, 13135, 13135, E'a', E'TASK', NULL, E'ACTIVATING', 1893456000000, NULL, E'{"stage":2}'),
(13519, 13519, 13519, NULL, E'end_listener', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(13647, 13519, 13519, 13519, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(13711, 13519, 13519, 13519, E'a', E'TASK', NULL, E'COMPLETING', 1893456000000, NULL, E'{"stage":2}'),
(13903, 13903, 13903, NULL, E'parallel_join', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"joins":{"a_join":1}}'),
(14031, 13903, 13903, 13903, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(14095, 13903, 13903, 13903, E'a', E'PARALLEL_GATEWAY', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(14159, 13903, 13903, 13903, E'slow', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(14351, 14351, 14351, NULL, E'inclusive_join', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"joins":{"a_join":1}}'),
(14479, 14351, 14351, 14351, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(14543, 14351, 14351, 14351, E'a', E'PARALLEL_GATEWAY', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(14607, 14351, 14351, 14351, E'slow', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(14799, 14799, 14799, NULL, E'parallel_loop', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(14927, 14799, 14799, 14799, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(14991, 14799, 14799, 14799, E'a', E'MULTI_INSTANCE_BODY', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"loop":[3,1,0]}'),
(15119, 14799, 14799, 14991, E'a', E'SERVICE_TASK', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(15183, 14799, 14799, 14991, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"index":1}'),
(15247, 14799, 14799, 14991, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"index":2}'),
(15951, 15951, 15951, NULL, E'sequential_loop', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(16079, 15951, 15951, 15951, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(16143, 15951, 15951, 15951, E'a', E'MULTI_INSTANCE_BODY', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"loop":[2,1,0]}'),
(16271, 15951, 15951, 16143, E'a', E'SERVICE_TASK', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(16591, 16591, 16591, NULL, E'compensable', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"compensable":[["a","a",1]]}'),
(16719, 16591, 16591, 16591, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(16783, 16591, 16591, 16591, E'a', E'TASK', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(16847, 16591, 16591, 16591, E'b', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(17039, 17039, 17039, NULL, E'compensating', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(17167, 17039, 17039, 17039, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(17231, 17039, 17039, 17039, E'a', E'TASK', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(17295, 17039, 17039, 17039, E'b', E'TASK', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(17359, 17039, 17039, 17039, E'compensate', E'END_EVENT', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"handlers_running":1}'),
(17423, 17039, 17039, 17039, E'undoable', E'BOUNDARY_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(17487, 17039, 17039, 17039, E'undo', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"thrower":17359}'),
(17679, 17679, 17679, NULL, E'calling', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(17807, 17679, 17679, 17679, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(17871, 17679, 17679, 17679, E'a', E'CALL_ACTIVITY', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(17935, 17935, 17679, NULL, E'parallel_loop', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(18063, 17935, 17679, 17935, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(18127, 17935, 17679, 17935, E'a', E'MULTI_INSTANCE_BODY', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"loop":[3,0,0]}'),
(18255, 17935, 17679, 18127, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"index":0}'),
(18319, 17935, 17679, 18127, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"index":1}'),
(18383, 17935, 17679, 18127, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"index":2}'),
(19087, 19087, 19087, NULL, E'ad_hoc', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(19215, 19087, 19087, 19087, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(19279, 19087, 19087, 19087, E'a', E'AD_HOC_SUB_PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(19599, 19599, 19599, NULL, E'terminate_after', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(19727, 19599, 19599, 19599, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(19791, 19599, 19599, 19599, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(20623, 15951, 15951, 16143, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, E'{"index":1}'),
(20943, 19087, 19087, 19279, E'a#innerInstance', E'AD_HOC_SUB_PROCESS_INNER_INSTANCE', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(21007, 19087, 19087, 20943, E'tool', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(22031, 22031, 22031, NULL, E'by_message', E'PROCESS', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(22095, 22031, 22031, 22031, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456000000, 1893456000000, NULL),
(22287, 22031, 22031, 22031, E'a', E'SERVICE_TASK', NULL, E'ACTIVATED', 1893456000000, NULL, NULL),
(22671, 10255, 10255, 10255, E'remind', E'EVENT_SUB_PROCESS', NULL, E'COMPLETED', 1893456060000, 1893456060000, NULL),
(22735, 10255, 10255, 22671, E'tick', E'START_EVENT', NULL, E'COMPLETED', 1893456060000, 1893456060000, NULL),
(22863, 22863, 22863, NULL, E'agenda', E'PROCESS', NULL, E'ACTIVATED', 1893456060000, NULL, NULL),
(22927, 22863, 22863, 22863, E'start', E'START_EVENT', NULL, E'COMPLETED', 1893456060000, 1893456060000, NULL),
(22991, 22863, 22863, 22863, E'a', E'TASK', NULL, E'ACTIVATED', 1893456060000, NULL, NULL);

DELETE FROM expected_keys;
INSERT INTO expected_keys VALUES
(8271, E'messageé'),
(9807, E'raceé'),
(10703, E'messageé buffered'),
(11855, E'taské interrupted'),
(12303, E'scopeé interrupted');

DELETE FROM flowlane;
INSERT INTO flowlane VALUES
(1, E'5ab9922952784fe1875b95441e39ec19');

DELETE FROM history;
INSERT INTO history VALUES
(10, 5135, 5135, 1893456000000, E'[[1,5135,"finished","PROCESS",null],[5,5199,"id","finished\\u0000é",5135,"START","finished"],[1,5263,"start","START_EVENT",5135],[2,5263,"start"],[4,5135,"start_a"],[1,5327,"a","BUSINESS_RULE_TASK",5135],[33,5391,"a","d",1,null,[{"decision_id":"d","name":"D","kind":"LITERAL_EXPRESSION","output":42,"inputs":[],"matched_rules":[]}]],[5,5455,"outcome",42,5135,"ENGINE","a"],[2,5327,"a"],[2,5135,"finished"]]'),
(17, 5583, 5583, 1893456000000, E'[[1,5583,"job","PROCESS",null],[5,5647,"id","job\\u0000é",5583,"START","job"],[1,5711,"start","START_EVENT",5583],[2,5711,"start"],[4,5583,"start_a"],[1,5775,"a","SERVICE_TASK",5583],[10,5839,"work","a",5775]]'),
(24, 5967, 5967, 1893456000000, E'[[1,5967,"leased","PROCESS",null],[5,6031,"id","leased\\u0000é",5967,"START","leased"],[1,6095,"start","START_EVENT",5967],[2,6095,"start"],[4,5967,"start_a"],[1,6159,"a","SERVICE_TASK",5967],[10,6223,"leased","a",6159]]'),
(31, 6351, 6351, 1893456000000, E'[[1,6351,"backing_off","PROCESS",null],[5,6415,"id","backing_off\\u0000é",6351,"START","backing_off"],[1,6479,"start","START_EVENT",6351],[2,6479,"start"],[4,6351,"start_a"],[1,6543,"a","SERVICE_TASK",6351],[10,6607,"work","a",6543]]'),
(38, 6735, 6735, 1893456000000, E'[[1,6735,"out_of_retries","PROCESS",null],[5,6799,"id","out_of_retries\\u0000é",6735,"START","out_of_retries"],[1,6863,"start","START_EVENT",6735],[2,6863,"start"],[4,6735,"start_a"],[1,6927,"a","SERVICE_TASK",6735],[10,6991,"work","a",6927]]'),
(45, 7119, 7119, 1893456000000, E'[[1,7119,"uncaught_error","PROCESS",null],[5,7183,"id","uncaught_error\\u0000é",7119,"START","uncaught_error"],[1,7247,"start","START_EVENT",7119],[2,7247,"start"],[4,7119,"start_a"],[1,7311,"a","SERVICE_TASK",7119],[10,7375,"work","a",7311]]'),
(53, 7503, 7503, 1893456000000, E'[[1,7503,"failed_input","PROCESS",null],[5,7567,"id","failed_input\\u0000é",7503,"START","failed_input"],[1,7631,"start","START_EVENT",7503],[2,7631,"start"],[4,7503,"start_a"],[1,7695,"a","SERVICE_TASK",7503],[32,7695,"a","assert(1, ready)","no variable `ready`"],[30,7759,"a",7695,"IO_MAPPING_ERROR","`=assert(1, ready)` failed: Assertion failure: The condition is not fulfilled Warning: no variable `ready`."]]'),
(60, 7887, 7887, 1893456000000, E'[[1,7887,"failed_output","PROCESS",null],[5,7951,"id","failed_output\\u0000é",7887,"START","failed_output"],[1,8015,"start","START_EVENT",7887],[2,8015,"start"],[4,7887,"start_a"],[1,8079,"a","SERVICE_TASK",7887],[10,8143,"work","a",8079]]'),
(67, 8271, 8271, 1893456000000, E'[[1,8271,"message","PROCESS",null],[5,8335,"id","message\\u0000é",8271,"START","message"],[1,8399,"start","START_EVENT",8271],[2,8399,"start"],[4,8271,"start_a"],[1,8463,"a","INTERMEDIATE_CATCH_EVENT",8271],[23,8527,"a","MESSAGE","paid","message\\u0000é"]]'),
(74, 8655, 8655, 1893456000000, E'[[1,8655,"timer","PROCESS",null],[5,8719,"id","timer\\u0000é",8655,"START","timer"],[1,8783,"start","START_EVENT",8655],[2,8783,"start"],[4,8655,"start_a"],[1,8847,"a","INTERMEDIATE_CATCH_EVENT",8655],[20,8911,"a",1893459600000]]'),
(81, 9039, 9039, 1893456000000, E'[[1,9039,"signal","PROCESS",null],[5,9103,"id","signal\\u0000é",9039,"START","signal"],[1,9167,"start","START_EVENT",9039],[2,9167,"start"],[4,9039,"start_a"],[1,9231,"a","INTERMEDIATE_CATCH_EVENT",9039],[23,9295,"a","SIGNAL","open",""]]'),
(88, 9423, 9423, 1893456000000, E'[[1,9423,"condition","PROCESS",null],[5,9487,"id","condition\\u0000é",9423,"START","condition"],[1,9551,"start","START_EVENT",9423],[2,9551,"start"],[4,9423,"start_a"],[1,9615,"a","INTERMEDIATE_CATCH_EVENT",9423],[23,9679,"a","CONDITION","",""]]'),
(96, 9807, 9807, 1893456000000, E'[[1,9807,"race","PROCESS",null],[5,9871,"id","race\\u0000é",9807,"START","race"],[1,9935,"start","START_EVENT",9807],[2,9935,"start"],[4,9807,"start_a"],[1,9999,"a","EVENT_BASED_GATEWAY",9807],[20,10063,"late",1893459600000],[23,10127,"early","MESSAGE","paid","race\\u0000é"]]'),
(104, 10255, 10255, 1893456000000, E'[[1,10255,"cycle","PROCESS",null],[5,10319,"id","cycle\\u0000é",10255,"START","cycle"],[1,10383,"start","START_EVENT",10255],[20,10447,"tick",1893456060000],[2,10383,"start"],[4,10255,"start_a"],[1,10511,"a","INTERMEDIATE_CATCH_EVENT",10255],[20,10575,"a",1893459600000]]'),
(111, 10703, 10703, 1893456000000, E'[[1,10703,"buffered_message","PROCESS",null],[5,10767,"id","buffered_message\\u0000é",10703,"START","buffered_message"],[1,10831,"start","START_EVENT",10703],[2,10831,"start"],[4,10703,"start_a"],[1,10895,"a","SERVICE_TASK",10703],[10,10959,"work","a",10895]]'),
(119, 11087, 11087, 1893456000000, E'[[1,11087,"user_task","PROCESS",null],[5,11151,"id","user_task\\u0000é",11087,"START","user_task"],[1,11215,"start","START_EVENT",11087],[2,11215,"start"],[4,11087,"start_a"],[1,11279,"a","USER_TASK",11087],[40,11343,"a",null,null,{}],[41,11343,"a",null,null,{"assignee":"ann"}]]'),
(127, 11471, 11471, 1893456000000, E'[[1,11471,"completing_task","PROCESS",null],[5,11535,"id","completing_task\\u0000é",11471,"START","completing_task"],[1,11599,"start","START_EVENT",11471],[2,11599,"start"],[4,11471,"start_a"],[1,11663,"a","USER_TASK",11471],[40,11727,"a",null,null,{}],[41,11727,"a",null,null,{"assignee":"ann"}]]'),
(136, 11855, 11855, 1893456000000, E'[[1,11855,"interrupted_task","PROCESS",null],[5,11919,"id","interrupted_task\\u0000é",11855,"START","interrupted_task"],[1,11983,"start","START_EVENT",11855],[2,11983,"start"],[4,11855,"start_a"],[1,12047,"a","USER_TASK",11855],[23,12111,"b","MESSAGE","paid","interrupted_task\\u0000é"],[40,12175,"a",null,null,{}],[41,12175,"a",null,null,{"assignee":"ann"}]]'),
(145, 12303, 12303, 1893456000000, E'[[1,12303,"interrupted_scope","PROCESS",null],[5,12367,"id","interrupted_scope\\u0000é",12303,"START","interrupted_scope"],[1,12431,"start","START_EVENT",12303],[23,12495,"b","MESSAGE","paid","interrupted_scope\\u0000é"],[2,12431,"start"],[4,12303,"start_a"],[1,12559,"a","USER_TASK",12303],[40,12623,"a",null,null,{}],[41,12623,"a",null,null,{"assignee":"ann"}]]'),
(153, 12751, 12751, 1893456000000, E'[[1,12751,"cancelled","PROCESS",null],[5,12815,"id","cancelled\\u0000é",12751,"START","cancelled"],[1,12879,"start","START_EVENT",12751],[2,12879,"start"],[4,12751,"start_a"],[1,12943,"a","USER_TASK",12751],[40,13007,"a",null,null,{}],[41,13007,"a",null,null,{"assignee":"ann"}]]'),
(160, 13135, 13135, 1893456000000, E'[[1,13135,"start_listener","PROCESS",null],[5,13199,"id","start_listener\\u0000é",13135,"START","start_listener"],[1,13263,"start","START_EVENT",13135],[2,13263,"start"],[4,13135,"start_a"],[1,13327,"a","TASK",13135],[10,13391,"work","a",13327]]'),
(167, 13519, 13519, 1893456000000, E'[[1,13519,"end_listener","PROCESS",null],[5,13583,"id","end_listener\\u0000é",13519,"START","end_listener"],[1,13647,"start","START_EVENT",13519],[2,13647,"start"],[4,13519,"start_a"],[1,13711,"a","TASK",13519],[10,13775,"work","a",13711]]'),
(178, 13903, 13903, 1893456000000, E'[[1,13903,"parallel_join","PROCESS",null],[5,13967,"id","parallel_join\\u0000é",13903,"START","parallel_join"],[1,14031,"start","START_EVENT",13903],[2,14031,"start"],[4,13903,"start_a"],[1,14095,"a","PARALLEL_GATEWAY",13903],[2,14095,"a"],[4,13903,"a_slow"],[4,13903,"a_join"],[1,14159,"slow","SERVICE_TASK",13903],[10,14223,"work","slow",14159]]'),
(189, 14351, 14351, 1893456000000, E'[[1,14351,"inclusive_join","PROCESS",null],[5,14415,"id","inclusive_join\\u0000é",14351,"START","inclusive_join"],[1,14479,"start","START_EVENT",14351],[2,14479,"start"],[4,14351,"start_a"],[1,14543,"a","PARALLEL_GATEWAY",14351],[2,14543,"a"],[4,14351,"a_slow"],[4,14351,"a_join"],[1,14607,"slow","SERVICE_TASK",14351],[10,14671,"work","slow",14607]]'),
(208, 14799, 14799, 1893456000000, E'[[1,14799,"parallel_loop","PROCESS",null],[5,14863,"id","parallel_loop\\u0000é",14799,"START","parallel_loop"],[1,14927,"start","START_EVENT",14799],[2,14927,"start"],[4,14799,"start_a"],[1,14991,"a","MULTI_INSTANCE_BODY",14799],[5,15055,"outcome",[null,null,null],14991,"ENGINE","a"],[1,15119,"a","SERVICE_TASK",14991],[5,15311,"n",1,15119,"ENGINE","a"],[5,15375,"loopCounter",1,15119,"ENGINE","a"],[10,15439,"work","a",15119],[1,15183,"a","SERVICE_TASK",14991],[5,15503,"n",2,15183,"ENGINE","a"],[5,15567,"loopCounter",2,15183,"ENGINE","a"],[10,15631,"work","a",15183],[1,15247,"a","SERVICE_TASK",14991],[5,15695,"n",3,15247,"ENGINE","a"],[5,15759,"loopCounter",3,15247,"ENGINE","a"],[10,15823,"work","a",15247]]'),
(219, 15951, 15951, 1893456000000, E'[[1,15951,"sequential_loop","PROCESS",null],[5,16015,"id","sequential_loop\\u0000é",15951,"START","sequential_loop"],[1,16079,"start","START_EVENT",15951],[2,16079,"start"],[4,15951,"start_a"],[1,16143,"a","MULTI_INSTANCE_BODY",15951],[5,16207,"outcome",[null,null,null],16143,"ENGINE","a"],[1,16271,"a","SERVICE_TASK",16143],[5,16335,"n",1,16271,"ENGINE","a"],[5,16399,"loopCounter",1,16271,"ENGINE","a"],[10,16463,"work","a",16271]]'),
(229, 16591, 16591, 1893456000000, E'[[1,16591,"compensable","PROCESS",null],[5,16655,"id","compensable\\u0000é",16591,"START","compensable"],[1,16719,"start","START_EVENT",16591],[2,16719,"start"],[4,16591,"start_a"],[1,16783,"a","TASK",16591],[2,16783,"a"],[4,16591,"a_b"],[1,16847,"b","SERVICE_TASK",16591],[10,16911,"work","b",16847]]'),
(245, 17039, 17039, 1893456000000, E'[[1,17039,"compensating","PROCESS",null],[5,17103,"id","compensating\\u0000é",17039,"START","compensating"],[1,17167,"start","START_EVENT",17039],[2,17167,"start"],[4,17039,"start_a"],[1,17231,"a","TASK",17039],[2,17231,"a"],[4,17039,"a_b"],[1,17295,"b","TASK",17039],[2,17295,"b"],[4,17039,"b_compensate"],[1,17359,"compensate","END_EVENT",17039],[1,17423,"undoable","BOUNDARY_EVENT",17039],[2,17423,"undoable"],[1,17487,"undo","SERVICE_TASK",17039],[10,17551,"work","undo",17487]]'),
(252, 17679, 17679, 1893456000000, E'[[1,17679,"calling","PROCESS",null],[5,17743,"id","calling\\u0000é",17679,"START","calling"],[1,17807,"start","START_EVENT",17679],[2,17807,"start"],[4,17679,"start_a"],[1,17871,"a","CALL_ACTIVITY",17679],[34,17935,"a","parallel_loop"]]'),
(271, 17935, 17679, 1893456000000, E'[[1,17935,"parallel_loop","PROCESS",null],[5,17999,"id","calling\\u0000é",17935,"ENGINE","parallel_loop"],[1,18063,"start","START_EVENT",17935],[2,18063,"start"],[4,17935,"start_a"],[1,18127,"a","MULTI_INSTANCE_BODY",17935],[5,18191,"outcome",[null,null,null],18127,"ENGINE","a"],[1,18255,"a","SERVICE_TASK",18127],[5,18447,"n",1,18255,"ENGINE","a"],[5,18511,"loopCounter",1,18255,"ENGINE","a"],[10,18575,"work","a",18255],[1,18319,"a","SERVICE_TASK",18127],[5,18639,"n",2,18319,"ENGINE","a"],[5,18703,"loopCounter",2,18319,"ENGINE","a"],[10,18767,"work","a",18319],[1,18383,"a","SERVICE_TASK",18127],[5,18831,"n",3,18383,"ENGINE","a"],[5,18895,"loopCounter",3,18383,"ENGINE","a"],[10,18959,"work","a",18383]]'),
(280, 19087, 19087, 1893456000000, E'[[1,19087,"ad_hoc","PROCESS",null],[5,19151,"id","ad_hoc\\u0000é",19087,"START","ad_hoc"],[1,19215,"start","START_EVENT",19087],[2,19215,"start"],[4,19087,"start_a"],[1,19279,"a","AD_HOC_SUB_PROCESS",19087],[5,19343,"adHocSubProcessElements",[{"elementId":"tool"}],19279,"ENGINE","a"],[5,19407,"outcome",[],19279,"ENGINE","a"],[10,19471,"work","a",19279]]'),
(287, 19599, 19599, 1893456000000, E'[[1,19599,"terminate_after","PROCESS",null],[5,19663,"id","terminate_after\\u0000é",19599,"START","terminate_after"],[1,19727,"start","START_EVENT",19599],[2,19727,"start"],[4,19599,"start_a"],[1,19791,"a","SERVICE_TASK",19599],[10,19855,"work","a",19791]]'),
(288, 5967, 5967, 1893456000000, E'[[11,6223,1,"one that died"]]'),
(289, 6351, 6351, 1893456000000, E'[[13,6607,2,""]]'),
(291, 6735, 6735, 1893456000000, E'[[13,6991,0,""],[30,20111,"a",6927,"JOB_NO_RETRIES","The job has no retries left."]]'),
(294, 7119, 7119, 1893456000000, E'[[14,7375,"E",""],[28,7311,"a","E",null],[30,20239,"a",7311,"UNHANDLED_ERROR_EVENT","The error ''E'' was thrown, but no error event catches it. Add an error boundary event or an error event sub-process with that code."]]'),
(298, 7887, 7887, 1893456000000, E'[[12,8143],[5,20367,"given","kept",8079,"JOB","a"],[32,8079,"a","assert(given, ready)","no variable `ready`"],[30,20431,"a",8079,"IO_MAPPING_ERROR","`=assert(given, ready)` failed: Assertion failure: The condition is not fulfilled Warning: no variable `ready`."]]'),
(301, 14799, 14799, 1893456000000, E'[[12,15439],[7,15055,"outcome",10,14991,"ENGINE","a",0],[2,15119,"a"]]'),
(308, 15951, 15951, 1893456000000, E'[[12,16463],[7,16207,"outcome",10,16143,"ENGINE","a",0],[2,16271,"a"],[1,20623,"a","SERVICE_TASK",16143],[5,20687,"n",2,20623,"ENGINE","a"],[5,20751,"loopCounter",2,20623,"ENGINE","a"],[10,20815,"work","a",20623]]'),
(312, 19087, 19087, 1893456000000, E'[[12,19471],[1,20943,"a#innerInstance","AD_HOC_SUB_PROCESS_INNER_INSTANCE",19279],[1,21007,"tool","SERVICE_TASK",20943],[10,21071,"work","tool",21007]]'),
(313, 11471, 11471, 1893456000000, E'[[10,21199,"work","a",11663]]'),
(314, 12751, 12751, 1893456000000, E'[[10,21327,"work","a",12943]]'),
(317, 11855, 11855, 1893456000000, E'[[25,21583,"b","paid","interrupted_task\\u0000é"],[24,12111,"b"],[10,21647,"work","a",12047]]'),
(320, 12303, 12303, 1893456000000, E'[[25,21775,"b","paid","interrupted_scope\\u0000é"],[24,12495,"b"],[10,21839,"work","a",12559]]'),
(329, 22031, 22031, 1893456000000, E'[[1,22031,"by_message","PROCESS",null],[25,21967,"start","ordered","A-1"],[1,22095,"start","START_EVENT",22031],[5,22159,"outcome","holder",22095,"MESSAGE","start"],[5,22223,"outcome","holder",22031,"MESSAGE","start"],[2,22095,"start"],[4,22031,"start_a"],[1,22287,"a","SERVICE_TASK",22031],[10,22351,"work","a",22287]]'),
(335, 10255, 10255, 1893456060000, E'[[21,10447,"tick"],[20,22607,"tick",1893456120000],[1,22671,"remind","EVENT_SUB_PROCESS",10255],[1,22735,"tick","START_EVENT",22671],[2,22735,"tick"],[2,22671,"remind"]]'),
(340, 22863, 22863, 1893456060000, E'[[1,22863,"agenda","PROCESS",null],[1,22927,"start","START_EVENT",22863],[2,22927,"start"],[4,22863,"start_a"],[1,22991,"a","TASK",22863]]');

DELETE FROM incidents;
INSERT INTO incidents VALUES
(7759, 7695, 7503, 7503, E'a', E'IO_MAPPING_ERROR', E'ACTIVATE', NULL, NULL, 1893456000000, NULL, E'assert(1, ready)', E'`=assert(1, ready)` failed: Assertion failure: The condition is not fulfilled Warning: no variable `ready`.'),
(20111, 6927, 6735, 6735, E'a', E'JOB_NO_RETRIES', NULL, 6991, E'work', 1893456000000, NULL, NULL, E'The job has no retries left.'),
(20239, 7311, 7119, 7119, E'a', E'UNHANDLED_ERROR_EVENT', NULL, 7375, E'work', 1893456000000, NULL, NULL, E'The error ''E'' was thrown, but no error event catches it. Add an error boundary event or an error event sub-process with that code.'),
(20431, 8079, 7887, 7887, E'a', E'IO_MAPPING_ERROR', E'COMPLETE', NULL, NULL, 1893456000000, NULL, E'assert(given, ready)', E'`=assert(given, ready)` failed: Assertion failure: The condition is not fulfilled Warning: no variable `ready`.');

DELETE FROM instances;
INSERT INTO instances VALUES
(5135, 5135, 143, E'finished', 1, E'COMPLETED', 1893456000000, 1893456000000, NULL, NULL, E'finished', -3646509609571747817, NULL, NULL),
(5583, 5583, 271, E'job', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'job', -5882027576122421468, NULL, NULL),
(5967, 5967, 399, E'leased', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'leased', 5596153273490107729, NULL, NULL),
(6351, 6351, 527, E'backing_off', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'backing_off', 4898542765677235072, NULL, NULL),
(6735, 6735, 655, E'out_of_retries', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'out_of_retries', -5736362997698361715, NULL, NULL),
(7119, 7119, 783, E'uncaught_error', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'uncaught_error', 8897678107010746790, NULL, NULL),
(7503, 7503, 911, E'failed_input', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'failed_input', -2047487763727779223, NULL, NULL),
(7887, 7887, 1039, E'failed_output', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'failed_output', -8195843013034944758, NULL, NULL),
(8271, 8271, 1167, E'message', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'message', -1720976686867308326, NULL, NULL),
(8655, 8655, 1295, E'timer', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'timer', 4397155813001957257, NULL, NULL),
(9039, 9039, 1423, E'signal', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'signal', 2308764640495965867, NULL, NULL),
(9423, 9423, 1551, E'condition', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'condition', 8395707460918941100, NULL, NULL),
(9807, 9807, 1679, E'race', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'race', 3469740652000067419, NULL, NULL),
(10255, 10255, 1807, E'cycle', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'cycle', 5345986792393029150, NULL, NULL),
(10703, 10703, 1935, E'buffered_message', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'buffered_message', 796665848463231586, NULL, NULL),
(11087, 11087, 2063, E'user_task', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'user_task', 129812709197470817, NULL, NULL),
(11471, 11471, 2191, E'completing_task', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'completing_task', 4988329963115355986, NULL, NULL),
(11855, 11855, 2319, E'interrupted_task', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'interrupted_task', -2075417548603217002, NULL, NULL),
(12303, 12303, 2447, E'interrupted_scope', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'interrupted_scope', 508101686290526976, NULL, NULL),
(12751, 12751, 2575, E'cancelled', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'cancelled', 8751660685341298961, NULL, NULL),
(13135, 13135, 2703, E'start_listener', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'start_listener', -2280894064635019743, NULL, NULL),
(13519, 13519, 2831, E'end_listener', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'end_listener', -7941494129764560960, NULL, NULL),
(13903, 13903, 2959, E'parallel_join', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'parallel_join', 4414899484409032690, NULL, NULL),
(14351, 14351, 3087, E'inclusive_join', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'inclusive_join', 6882408847586116567, NULL, NULL),
(14799, 14799, 3215, E'parallel_loop', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'parallel_loop', 8909041889270636412, NULL, NULL),
(15951, 15951, 3343, E'sequential_loop', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'sequential_loop', 3282184886673490882, NULL, NULL),
(16591, 16591, 3471, E'compensable', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'compensable', -8213829664941959944, NULL, NULL),
(17039, 17039, 3599, E'compensating', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'compensating', 1540248842293017061, NULL, NULL),
(17679, 17679, 3727, E'calling', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'calling', 2700494397856924282, NULL, NULL),
(17935, 17679, 3215, E'parallel_loop', 1, E'ACTIVE', 1893456000000, NULL, 17679, 17871, E'calling', NULL, NULL, E'{"depth":1}'),
(19087, 19087, 3855, E'ad_hoc', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'ad_hoc', -6182564251063912788, NULL, NULL),
(19599, 19599, 3983, E'terminate_after', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, E'terminate_after', 7978641382180264434, NULL, E'{"terminate_after":["a"]}'),
(22031, 22031, 4239, E'by_message', 1, E'ACTIVE', 1893456000000, NULL, NULL, NULL, NULL, NULL, NULL, E'{"start_key":"A-1"}'),
(22863, 22863, 4111, E'agenda', 1, E'ACTIVE', 1893456060000, NULL, NULL, NULL, E'agenda', 4139936831421031814, NULL, NULL);

DELETE FROM jobs;
INSERT INTO jobs VALUES
(5839, 5775, 5583, 5583, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, E'{"k":"v"}', 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(6223, 6159, 5967, 5967, E'leased', 5596153273490107729, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 1893456300000, 1, 1, 0, 0, E'one that died', NULL),
(6607, 6543, 6351, 6351, E'work', -5421042622185147307, 2, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 1893456600000, 0, 0, 1, 0, NULL, E''),
(6991, 6927, 6735, 6735, E'work', -5421042622185147307, 0, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, NULL, 0, 0, 1, 0, NULL, E''),
(7375, 7311, 7119, 7119, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, NULL, 0, 0, 0, 0, NULL, E''),
(10959, 10895, 10703, 10703, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(13391, 13327, 13135, 13135, E'work', -5421042622185147307, 3, E'EXECUTION_LISTENER', E'start', NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(13775, 13711, 13519, 13519, E'work', -5421042622185147307, 3, E'EXECUTION_LISTENER', E'end', NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(14223, 14159, 13903, 13903, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(14671, 14607, 14351, 14351, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(15631, 15183, 14799, 14799, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(15823, 15247, 14799, 14799, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(16911, 16847, 16591, 16591, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(17551, 17487, 17039, 17039, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(18575, 18255, 17935, 17679, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(18767, 18319, 17935, 17679, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(18959, 18383, 17935, 17679, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(19855, 19791, 19599, 19599, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(20815, 20623, 15951, 15951, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(21071, 21007, 19087, 19087, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(21199, 11663, 11471, 11471, E'work', -5421042622185147307, 3, E'TASK_LISTENER', E'completing', NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(21327, 12943, 12751, 12751, E'work', -5421042622185147307, 3, E'TASK_LISTENER', E'canceling', NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(21647, 12047, 11855, 11855, E'work', -5421042622185147307, 3, E'TASK_LISTENER', E'canceling', NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(21839, 12559, 12303, 12303, E'work', -5421042622185147307, 3, E'TASK_LISTENER', E'canceling', NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL),
(22351, 22287, 22031, 22031, E'work', -5421042622185147307, 3, E'BPMN_ELEMENT', NULL, NULL, 1893456000000, 0, 0, 0, 0, 0, NULL, NULL);

DELETE FROM loop_items;
INSERT INTO loop_items VALUES
(14991, 0, 0, 14799, E'[1,2,3]'),
(14991, 15055, 0, 14799, E'10'),
(16143, 0, 0, 15951, E'[1,2,3]'),
(16143, 16207, 0, 15951, E'10'),
(18127, 0, 0, 17679, E'[1,2,3]');

DELETE FROM messages;
INSERT INTO messages VALUES
(21455, E'paid', E'buffered_message\x010é', E'messageé buffered', E'1', -5497908703930136707, 1893456000000, 1893542400000, E'{"outcome":"paid"}'),
(21583, E'paid', E'interrupted_task\x010é', E'taské interrupted', E'1', -7241248411279894050, 1893456000000, 1893542400000, E'{"outcome":"paid"}'),
(21775, E'paid', E'interrupted_scope\x010é', E'scopeé interrupted', E'1', -7025814751641832333, 1893456000000, 1893542400000, E'{"outcome":"paid"}'),
(21967, E'ordered', E'A-1', E'1 a', NULL, NULL, 1893456000000, 1893542400000, E'{"outcome":"holder"}'),
(22479, E'ordered', E'A-1', E'1 a', NULL, NULL, 1893456000000, 1893542400000, E'{"outcome":"next"}');

DELETE FROM resources;
INSERT INTO resources VALUES
(79, E'finished.bpmn', E'2a84d924f3ac184fe3cb348429018edaabce0f6cdfbfcaf308062aa66ff2fbc1', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iZmluaXNoZWQiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxidXNpbmVzc1J1bGVUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOmNhbGxlZERlY2lzaW9uIGRlY2lzaW9uSWQ9ImQiIHJlc3VsdFZhcmlhYmxlPSJvdXRjb21lIi8+PC9leHRlbnNpb25FbGVtZW50cz48L2J1c2luZXNzUnVsZVRhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(207, E'job.bpmn', E'bbfb0beee09baec35f0ac908573df6e707006a1032a39926a7aa1428856f18db', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iam9iIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48c2VydmljZVRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dGFza0hlYWRlcnM+PHplZWJlOmhlYWRlciBrZXk9ImsiIHZhbHVlPSJ2Ii8+PC96ZWViZTp0YXNrSGVhZGVycz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0id29yayIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC9zZXJ2aWNlVGFzaz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(335, E'leased.bpmn', E'4e71d1fc7cadedd71b366a36df64c1edaa3879c887030b8eb0e1ec5b609a38f4', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0ibGVhc2VkIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48c2VydmljZVRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0ibGVhc2VkIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(463, E'backing_off.bpmn', E'6dbed878d902fe2271f926147a396a8fb367056cf4930bc49d9369c3ffeeb59f', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iYmFja2luZ19vZmYiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxzZXJ2aWNlVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(591, E'out_of_retries.bpmn', E'a02387adebd603728c523741409c0ca35c093bee8eb776c9db4235fce9eff95d', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0ib3V0X29mX3JldHJpZXMiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxzZXJ2aWNlVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(719, E'uncaught_error.bpmn', E'9e3299ae1d1986e7d3ff5740a334f061ee38baaa3a8dbe0c14049b413c18facd', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0idW5jYXVnaHRfZXJyb3IiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxzZXJ2aWNlVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(847, E'failed_input.bpmn', E'6919edf21aab184460450501b1e391f31a9fca632fc10199c73e11375236f9a1', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iZmFpbGVkX2lucHV0IiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48c2VydmljZVRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6aW9NYXBwaW5nPjx6ZWViZTppbnB1dCBzb3VyY2U9Ij1hc3NlcnQoMSwgcmVhZHkpIiB0YXJnZXQ9Im4iLz48L3plZWJlOmlvTWFwcGluZz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0id29yayIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC9zZXJ2aWNlVGFzaz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(975, E'failed_output.bpmn', E'71199526276fb6c0e22c8a464b9597011f005c48651f88e11ceec902f68f49eb', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iZmFpbGVkX291dHB1dCIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PHNlcnZpY2VUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOmlvTWFwcGluZz48emVlYmU6b3V0cHV0IHNvdXJjZT0iPWFzc2VydChnaXZlbiwgcmVhZHkpIiB0YXJnZXQ9Im91dGNvbWUiLz48L3plZWJlOmlvTWFwcGluZz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0id29yayIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC9zZXJ2aWNlVGFzaz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(1103, E'message.bpmn', E'a30867f5b1a7989b1776a3773957e7d54acb0080c8025d554792d73df4521358', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0ibWVzc2FnZSIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PGludGVybWVkaWF0ZUNhdGNoRXZlbnQgaWQ9ImEiPjxtZXNzYWdlRXZlbnREZWZpbml0aW9uIG1lc3NhZ2VSZWY9InBhaWQiLz48L2ludGVybWVkaWF0ZUNhdGNoRXZlbnQ+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(1231, E'timer.bpmn', E'114089e1045759b396fe165ceee32ca072d597f07e13d501b13e4c29781384cc', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0idGltZXIiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxpbnRlcm1lZGlhdGVDYXRjaEV2ZW50IGlkPSJhIj48dGltZXJFdmVudERlZmluaXRpb24+PHRpbWVEdXJhdGlvbj5QVDFIPC90aW1lRHVyYXRpb24+PC90aW1lckV2ZW50RGVmaW5pdGlvbj48L2ludGVybWVkaWF0ZUNhdGNoRXZlbnQ+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(1359, E'signal.bpmn', E'c6b2abb34bfc31f84c124e2180200e4c83a1cee36a62d57c31a69dc4f123732b', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0ic2lnbmFsIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48aW50ZXJtZWRpYXRlQ2F0Y2hFdmVudCBpZD0iYSI+PHNpZ25hbEV2ZW50RGVmaW5pdGlvbiBzaWduYWxSZWY9Im9wZW4iLz48L2ludGVybWVkaWF0ZUNhdGNoRXZlbnQ+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(1487, E'condition.bpmn', E'95f25ce12f4911560db0943697a80d862260f6973c002a5d3e00e09ef7bbf46a', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iY29uZGl0aW9uIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48aW50ZXJtZWRpYXRlQ2F0Y2hFdmVudCBpZD0iYSI+PGNvbmRpdGlvbmFsRXZlbnREZWZpbml0aW9uPjxjb25kaXRpb24+PXJlYWR5PC9jb25kaXRpb24+PC9jb25kaXRpb25hbEV2ZW50RGVmaW5pdGlvbj48L2ludGVybWVkaWF0ZUNhdGNoRXZlbnQ+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(1615, E'race.bpmn', E'5e8bfee4886528f68ef6e9bac4c53b944975e2d77e726e32dd6887170fe237e4', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0icmFjZSIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PGV2ZW50QmFzZWRHYXRld2F5IGlkPSJhIi8+PGludGVybWVkaWF0ZUNhdGNoRXZlbnQgaWQ9ImxhdGUiPjx0aW1lckV2ZW50RGVmaW5pdGlvbj48dGltZUR1cmF0aW9uPlBUMUg8L3RpbWVEdXJhdGlvbj48L3RpbWVyRXZlbnREZWZpbml0aW9uPjwvaW50ZXJtZWRpYXRlQ2F0Y2hFdmVudD48aW50ZXJtZWRpYXRlQ2F0Y2hFdmVudCBpZD0iZWFybHkiPjxtZXNzYWdlRXZlbnREZWZpbml0aW9uIG1lc3NhZ2VSZWY9InBhaWQiLz48L2ludGVybWVkaWF0ZUNhdGNoRXZlbnQ+CjxzZXF1ZW5jZUZsb3cgaWQ9ImFfbGF0ZSIgc291cmNlUmVmPSJhIiB0YXJnZXRSZWY9ImxhdGUiLz4KPHNlcXVlbmNlRmxvdyBpZD0iYV9lYXJseSIgc291cmNlUmVmPSJhIiB0YXJnZXRSZWY9ImVhcmx5Ii8+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(1743, E'cycle.bpmn', E'1cd78a6bffac9d806675b9170b4cec9df24f1ef11ff744995933a69674617498', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iY3ljbGUiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxpbnRlcm1lZGlhdGVDYXRjaEV2ZW50IGlkPSJhIj48dGltZXJFdmVudERlZmluaXRpb24+PHRpbWVEdXJhdGlvbj5QVDFIPC90aW1lRHVyYXRpb24+PC90aW1lckV2ZW50RGVmaW5pdGlvbj48L2ludGVybWVkaWF0ZUNhdGNoRXZlbnQ+PHN1YlByb2Nlc3MgaWQ9InJlbWluZCIgdHJpZ2dlcmVkQnlFdmVudD0idHJ1ZSI+CiAgICAgICAgPHN0YXJ0RXZlbnQgaWQ9InRpY2siIGlzSW50ZXJydXB0aW5nPSJmYWxzZSI+CiAgICAgICAgPHRpbWVyRXZlbnREZWZpbml0aW9uPjx0aW1lQ3ljbGU+UjIvUFQxTTwvdGltZUN5Y2xlPjwvdGltZXJFdmVudERlZmluaXRpb24+PC9zdGFydEV2ZW50Pjwvc3ViUHJvY2Vzcz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(1871, E'buffered_message.bpmn', E'70517fae23cd9adc069578b9d40b101ae04edf57f3c71db73d6aaf5ce5c2f86d', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iYnVmZmVyZWRfbWVzc2FnZSIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PHNlcnZpY2VUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9IndvcmsiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvc2VydmljZVRhc2s+PGludGVybWVkaWF0ZUNhdGNoRXZlbnQgaWQ9ImIiPjxtZXNzYWdlRXZlbnREZWZpbml0aW9uIG1lc3NhZ2VSZWY9InBhaWQiLz48L2ludGVybWVkaWF0ZUNhdGNoRXZlbnQ+CjxzZXF1ZW5jZUZsb3cgaWQ9ImFfYiIgc291cmNlUmVmPSJhIiB0YXJnZXRSZWY9ImIiLz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(1999, E'user_task.bpmn', E'1cd427f811a09e03f6a13f27fbc011b91c6357b18c47c85aec52d51c0c61bcd8', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0idXNlcl90YXNrIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48dXNlclRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dXNlclRhc2svPjx6ZWViZTp0YXNrTGlzdGVuZXJzLz4KICAgICAgICA8emVlYmU6YXNzaWdubWVudERlZmluaXRpb24gYXNzaWduZWU9ImFubiIgY2FuZGlkYXRlR3JvdXBzPSJzYWxlcyIvPjx6ZWViZTpmb3JtRGVmaW5pdGlvbiBmb3JtSWQ9ImZvcm0iLz4KICAgICAgICA8emVlYmU6dGFza1NjaGVkdWxlIGR1ZURhdGU9IjIwMzAtMDItMDFUMDA6MDA6MDBaIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3VzZXJUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(2127, E'completing_task.bpmn', E'16479d447d24799afb1898b8e37b0604871ceb9718f9dc198d85d44b80f57031', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iY29tcGxldGluZ190YXNrIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48dXNlclRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dXNlclRhc2svPjx6ZWViZTp0YXNrTGlzdGVuZXJzPjx6ZWViZTp0YXNrTGlzdGVuZXIgZXZlbnRUeXBlPSJjb21wbGV0aW5nIiB0eXBlPSJ3b3JrIi8+PC96ZWViZTp0YXNrTGlzdGVuZXJzPgogICAgICAgIDx6ZWViZTphc3NpZ25tZW50RGVmaW5pdGlvbiBhc3NpZ25lZT0iYW5uIiBjYW5kaWRhdGVHcm91cHM9InNhbGVzIi8+PHplZWJlOmZvcm1EZWZpbml0aW9uIGZvcm1JZD0iZm9ybSIvPgogICAgICAgIDx6ZWViZTp0YXNrU2NoZWR1bGUgZHVlRGF0ZT0iMjAzMC0wMi0wMVQwMDowMDowMFoiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvdXNlclRhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(2255, E'interrupted_task.bpmn', E'8a73e4c83643d3e69725bcfe10744101ab46482009df0c3fa9ce7ef543564093', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iaW50ZXJydXB0ZWRfdGFzayIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PHVzZXJUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnVzZXJUYXNrLz48emVlYmU6dGFza0xpc3RlbmVycz48emVlYmU6dGFza0xpc3RlbmVyIGV2ZW50VHlwZT0iY2FuY2VsaW5nIiB0eXBlPSJ3b3JrIi8+PC96ZWViZTp0YXNrTGlzdGVuZXJzPgogICAgICAgIDx6ZWViZTphc3NpZ25tZW50RGVmaW5pdGlvbiBhc3NpZ25lZT0iYW5uIiBjYW5kaWRhdGVHcm91cHM9InNhbGVzIi8+PHplZWJlOmZvcm1EZWZpbml0aW9uIGZvcm1JZD0iZm9ybSIvPgogICAgICAgIDx6ZWViZTp0YXNrU2NoZWR1bGUgZHVlRGF0ZT0iMjAzMC0wMi0wMVQwMDowMDowMFoiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvdXNlclRhc2s+PGJvdW5kYXJ5RXZlbnQgaWQ9ImIiIGF0dGFjaGVkVG9SZWY9ImEiPjxtZXNzYWdlRXZlbnREZWZpbml0aW9uIG1lc3NhZ2VSZWY9InBhaWQiLz48L2JvdW5kYXJ5RXZlbnQ+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(2383, E'interrupted_scope.bpmn', E'edbc417de63ae4ef0c8db57259329d9732ca22b2587c938e386e3fe569ef4cd6', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iaW50ZXJydXB0ZWRfc2NvcGUiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjx1c2VyVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp1c2VyVGFzay8+PHplZWJlOnRhc2tMaXN0ZW5lcnM+PHplZWJlOnRhc2tMaXN0ZW5lciBldmVudFR5cGU9ImNhbmNlbGluZyIgdHlwZT0id29yayIvPjwvemVlYmU6dGFza0xpc3RlbmVycz4KICAgICAgICA8emVlYmU6YXNzaWdubWVudERlZmluaXRpb24gYXNzaWduZWU9ImFubiIgY2FuZGlkYXRlR3JvdXBzPSJzYWxlcyIvPjx6ZWViZTpmb3JtRGVmaW5pdGlvbiBmb3JtSWQ9ImZvcm0iLz4KICAgICAgICA8emVlYmU6dGFza1NjaGVkdWxlIGR1ZURhdGU9IjIwMzAtMDItMDFUMDA6MDA6MDBaIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3VzZXJUYXNrPgogICAgICAgIDxzdWJQcm9jZXNzIGlkPSJpbnN0ZWFkIiB0cmlnZ2VyZWRCeUV2ZW50PSJ0cnVlIj48c3RhcnRFdmVudCBpZD0iYiI+PG1lc3NhZ2VFdmVudERlZmluaXRpb24gbWVzc2FnZVJlZj0icGFpZCIvPjwvc3RhcnRFdmVudD48L3N1YlByb2Nlc3M+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(2511, E'cancelled.bpmn', E'5d802a07697cbec75c417034a75a92ca28db1a78270220021e686b4d7c4ee6ac', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iY2FuY2VsbGVkIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48dXNlclRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dXNlclRhc2svPjx6ZWViZTp0YXNrTGlzdGVuZXJzPjx6ZWViZTp0YXNrTGlzdGVuZXIgZXZlbnRUeXBlPSJjYW5jZWxpbmciIHR5cGU9IndvcmsiLz48L3plZWJlOnRhc2tMaXN0ZW5lcnM+CiAgICAgICAgPHplZWJlOmFzc2lnbm1lbnREZWZpbml0aW9uIGFzc2lnbmVlPSJhbm4iIGNhbmRpZGF0ZUdyb3Vwcz0ic2FsZXMiLz48emVlYmU6Zm9ybURlZmluaXRpb24gZm9ybUlkPSJmb3JtIi8+CiAgICAgICAgPHplZWJlOnRhc2tTY2hlZHVsZSBkdWVEYXRlPSIyMDMwLTAyLTAxVDAwOjAwOjAwWiIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC91c2VyVGFzaz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(2639, E'start_listener.bpmn', E'a80b311ca1f0b32d22c0517f264db0a1d21f32c6cd4d97435fdcdacf85cfcc0a', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0ic3RhcnRfbGlzdGVuZXIiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjx0YXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOmV4ZWN1dGlvbkxpc3RlbmVycz48emVlYmU6ZXhlY3V0aW9uTGlzdGVuZXIgZXZlbnRUeXBlPSJzdGFydCIgdHlwZT0id29yayIvPjwvemVlYmU6ZXhlY3V0aW9uTGlzdGVuZXJzPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC90YXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(2767, E'end_listener.bpmn', E'003cdbd914c3f31338d633b50f65c9d4256608bf1f41cec267f2b7db9e651fb5', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iZW5kX2xpc3RlbmVyIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48dGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTpleGVjdXRpb25MaXN0ZW5lcnM+PHplZWJlOmV4ZWN1dGlvbkxpc3RlbmVyIGV2ZW50VHlwZT0iZW5kIiB0eXBlPSJ3b3JrIi8+PC96ZWViZTpleGVjdXRpb25MaXN0ZW5lcnM+PC9leHRlbnNpb25FbGVtZW50cz48L3Rhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(2895, E'parallel_join.bpmn', E'2cb8eb227f0cdb6e0a75fa5b578c54493176a73599146c0ba0faea9dd0f40dee', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0icGFyYWxsZWxfam9pbiIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PHBhcmFsbGVsR2F0ZXdheSBpZD0iYSIvPjxzZXJ2aWNlVGFzayBpZD0ic2xvdyI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPjxwYXJhbGxlbEdhdGV3YXkgaWQ9ImpvaW4iLz4KPHNlcXVlbmNlRmxvdyBpZD0iYV9zbG93IiBzb3VyY2VSZWY9ImEiIHRhcmdldFJlZj0ic2xvdyIvPjxzZXF1ZW5jZUZsb3cgaWQ9InNsb3dfam9pbiIgc291cmNlUmVmPSJzbG93IiB0YXJnZXRSZWY9ImpvaW4iLz4KPHNlcXVlbmNlRmxvdyBpZD0iYV9qb2luIiBzb3VyY2VSZWY9ImEiIHRhcmdldFJlZj0iam9pbiIvPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(3023, E'inclusive_join.bpmn', E'17d32ecb68068636b8cbf5ec7d9b7e0b916ad39a68006634ac1d49e9ea70be63', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iaW5jbHVzaXZlX2pvaW4iIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjxwYXJhbGxlbEdhdGV3YXkgaWQ9ImEiLz48c2VydmljZVRhc2sgaWQ9InNsb3ciPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0id29yayIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC9zZXJ2aWNlVGFzaz48aW5jbHVzaXZlR2F0ZXdheSBpZD0iam9pbiIvPgo8c2VxdWVuY2VGbG93IGlkPSJhX3Nsb3ciIHNvdXJjZVJlZj0iYSIgdGFyZ2V0UmVmPSJzbG93Ii8+PHNlcXVlbmNlRmxvdyBpZD0ic2xvd19qb2luIiBzb3VyY2VSZWY9InNsb3ciIHRhcmdldFJlZj0iam9pbiIvPgo8c2VxdWVuY2VGbG93IGlkPSJhX2pvaW4iIHNvdXJjZVJlZj0iYSIgdGFyZ2V0UmVmPSJqb2luIi8+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(3151, E'parallel_loop.bpmn', E'ebb19bd1862093eed419e6bc05fdc1af4380bb289c65a72795ddd6bf3d48c40a', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0icGFyYWxsZWxfbG9vcCIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PHNlcnZpY2VUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9IndvcmsiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjxtdWx0aUluc3RhbmNlTG9vcENoYXJhY3RlcmlzdGljcyBpc1NlcXVlbnRpYWw9ImZhbHNlIj4KICAgICAgICA8ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOmxvb3BDaGFyYWN0ZXJpc3RpY3MgaW5wdXRDb2xsZWN0aW9uPSI9WzEsIDIsIDNdIiBpbnB1dEVsZW1lbnQ9Im4iIG91dHB1dENvbGxlY3Rpb249Im91dGNvbWUiIG91dHB1dEVsZW1lbnQ9Ij1uICogMTAiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbXVsdGlJbnN0YW5jZUxvb3BDaGFyYWN0ZXJpc3RpY3M+PC9zZXJ2aWNlVGFzaz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(3279, E'sequential_loop.bpmn', E'f834958bec36531bf86b76b7db097c4a9a55ff429b7c6577c47fd70c20adc97a', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0ic2VxdWVudGlhbF9sb29wIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48c2VydmljZVRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0id29yayIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PG11bHRpSW5zdGFuY2VMb29wQ2hhcmFjdGVyaXN0aWNzIGlzU2VxdWVudGlhbD0idHJ1ZSI+CiAgICAgICAgPGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTpsb29wQ2hhcmFjdGVyaXN0aWNzIGlucHV0Q29sbGVjdGlvbj0iPVsxLCAyLCAzXSIgaW5wdXRFbGVtZW50PSJuIiBvdXRwdXRDb2xsZWN0aW9uPSJvdXRjb21lIiBvdXRwdXRFbGVtZW50PSI9biAqIDEwIi8+PC9leHRlbnNpb25FbGVtZW50cz48L211bHRpSW5zdGFuY2VMb29wQ2hhcmFjdGVyaXN0aWNzPjwvc2VydmljZVRhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(3407, E'compensable.bpmn', E'94fb222f387e3d909327842aeeccafc7c831abe5cb7166e478a97fce60d198f5', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iY29tcGVuc2FibGUiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCIvPjx0YXNrIGlkPSJhIi8+PHNlcnZpY2VUYXNrIGlkPSJiIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9IndvcmsiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvc2VydmljZVRhc2s+CiAgICAgICAgPGJvdW5kYXJ5RXZlbnQgaWQ9InVuZG9hYmxlIiBhdHRhY2hlZFRvUmVmPSJhIj48Y29tcGVuc2F0ZUV2ZW50RGVmaW5pdGlvbi8+PC9ib3VuZGFyeUV2ZW50PgogICAgICAgIDxzZXJ2aWNlVGFzayBpZD0idW5kbyIgaXNGb3JDb21wZW5zYXRpb249InRydWUiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0id29yayIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC9zZXJ2aWNlVGFzaz48YXNzb2NpYXRpb24gaWQ9IngiIHNvdXJjZVJlZj0idW5kb2FibGUiIHRhcmdldFJlZj0idW5kbyIvPgogICAgICAgIDxlbmRFdmVudCBpZD0iY29tcGVuc2F0ZSI+PGNvbXBlbnNhdGVFdmVudERlZmluaXRpb24vPjwvZW5kRXZlbnQ+CjxzZXF1ZW5jZUZsb3cgaWQ9ImFfYiIgc291cmNlUmVmPSJhIiB0YXJnZXRSZWY9ImIiLz48c2VxdWVuY2VGbG93IGlkPSJiX2NvbXBlbnNhdGUiIHNvdXJjZVJlZj0iYiIgdGFyZ2V0UmVmPSJjb21wZW5zYXRlIi8+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(3535, E'compensating.bpmn', E'65e26cb4ad2271c0c17c223b874a4b891a4fb9807fcea908e771cd143f560952', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iY29tcGVuc2F0aW5nIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48dGFzayBpZD0iYSIvPjx0YXNrIGlkPSJiIi8+CiAgICAgICAgPGJvdW5kYXJ5RXZlbnQgaWQ9InVuZG9hYmxlIiBhdHRhY2hlZFRvUmVmPSJhIj48Y29tcGVuc2F0ZUV2ZW50RGVmaW5pdGlvbi8+PC9ib3VuZGFyeUV2ZW50PgogICAgICAgIDxzZXJ2aWNlVGFzayBpZD0idW5kbyIgaXNGb3JDb21wZW5zYXRpb249InRydWUiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0id29yayIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC9zZXJ2aWNlVGFzaz48YXNzb2NpYXRpb24gaWQ9IngiIHNvdXJjZVJlZj0idW5kb2FibGUiIHRhcmdldFJlZj0idW5kbyIvPgogICAgICAgIDxlbmRFdmVudCBpZD0iY29tcGVuc2F0ZSI+PGNvbXBlbnNhdGVFdmVudERlZmluaXRpb24vPjwvZW5kRXZlbnQ+CjxzZXF1ZW5jZUZsb3cgaWQ9ImFfYiIgc291cmNlUmVmPSJhIiB0YXJnZXRSZWY9ImIiLz48c2VxdWVuY2VGbG93IGlkPSJiX2NvbXBlbnNhdGUiIHNvdXJjZVJlZj0iYiIgdGFyZ2V0UmVmPSJjb21wZW5zYXRlIi8+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(3663, E'calling.bpmn', E'dead01a03dcca68654797eeb5a764fef5ef992f4718225c1ae3bb10ac6a47305', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iY2FsbGluZyIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ii8+PGNhbGxBY3Rpdml0eSBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTpjYWxsZWRFbGVtZW50IHByb2Nlc3NJZD0icGFyYWxsZWxfbG9vcCIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC9jYWxsQWN0aXZpdHk+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(3791, E'ad_hoc.bpmn', E'994a45e78294b19c38c4b8796b75a3917fadd9cafdecd622e849342239a79b66', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iYWRfaG9jIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48YWRIb2NTdWJQcm9jZXNzIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9IndvcmsiLz48emVlYmU6YWRIb2Mgb3V0cHV0Q29sbGVjdGlvbj0ib3V0Y29tZSIgb3V0cHV0RWxlbWVudD0iPTciLz48L2V4dGVuc2lvbkVsZW1lbnRzPjxzZXJ2aWNlVGFzayBpZD0idG9vbCI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPgogICAgICAgIDwvYWRIb2NTdWJQcm9jZXNzPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(3919, E'terminate_after.bpmn', E'e211495479f478eed0b80b311d0dcc4466735f6577d438da85dcb6727ac86258', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0idGVybWluYXRlX2FmdGVyIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48c2VydmljZVRhc2sgaWQ9ImEiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6dGFza0RlZmluaXRpb24gdHlwZT0id29yayIvPjwvZXh0ZW5zaW9uRWxlbWVudHM+PC9zZXJ2aWNlVGFzaz48c2VydmljZVRhc2sgaWQ9Im5ldmVyIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9Im5ldmVyIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJhX25ldmVyIiBzb3VyY2VSZWY9ImEiIHRhcmdldFJlZj0ibmV2ZXIiLz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(4047, E'agenda.bpmn', E'337d46877fcf9cf221c524b5624701859c303e3831d3770dfcf4083dace74fbb', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iYWdlbmRhIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiLz48dGFzayBpZD0iYSIvPjx0YXNrIGlkPSJiIi8+CjxzZXF1ZW5jZUZsb3cgaWQ9ImFfYiIgc291cmNlUmVmPSJhIiB0YXJnZXRSZWY9ImIiLz4KPHNlcXVlbmNlRmxvdyBpZD0ic3RhcnRfYSIgc291cmNlUmVmPSJzdGFydCIgdGFyZ2V0UmVmPSJhIi8+CjwvcHJvY2Vzcz48L2RlZmluaXRpb25zPg=='),
(4175, E'by_message.bpmn', E'c3df9dc84c4710acf0774555a4e5a285122f74438d34d411d72dfe6802207ff1', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iYnlfbWVzc2FnZSIgaXNFeGVjdXRhYmxlPSJ0cnVlIj4KPHN0YXJ0RXZlbnQgaWQ9InN0YXJ0Ij48bWVzc2FnZUV2ZW50RGVmaW5pdGlvbiBtZXNzYWdlUmVmPSJvcmRlcmVkIi8+PC9zdGFydEV2ZW50PjxzZXJ2aWNlVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(4303, E'by_signal.bpmn', E'3465890298890801437c9ae39f2a6883f2493db684a37a4b6d5296941a93fc03', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iYnlfc2lnbmFsIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiPjxzaWduYWxFdmVudERlZmluaXRpb24gc2lnbmFsUmVmPSJvcGVuZWQiLz48L3N0YXJ0RXZlbnQ+PHNlcnZpY2VUYXNrIGlkPSJhIj48ZXh0ZW5zaW9uRWxlbWVudHM+PHplZWJlOnRhc2tEZWZpbml0aW9uIHR5cGU9IndvcmsiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvc2VydmljZVRhc2s+CjxzZXF1ZW5jZUZsb3cgaWQ9InN0YXJ0X2EiIHNvdXJjZVJlZj0ic3RhcnQiIHRhcmdldFJlZj0iYSIvPgo8L3Byb2Nlc3M+PC9kZWZpbml0aW9ucz4='),
(4431, E'by_timer.bpmn', E'49df8beba78437a2d5b6b386c0deaf9a203b0bd05d6324ff6c1d534d75baa8dc', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iYnlfdGltZXIiIGlzRXhlY3V0YWJsZT0idHJ1ZSI+CjxzdGFydEV2ZW50IGlkPSJzdGFydCI+PHRpbWVyRXZlbnREZWZpbml0aW9uPjx0aW1lQ3ljbGU+UjEvUFQxSDwvdGltZUN5Y2xlPjwvdGltZXJFdmVudERlZmluaXRpb24+PC9zdGFydEV2ZW50PjxzZXJ2aWNlVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(4623, E'by_condition.bpmn', E'6de7f4544e10916442af240819c63d6de799d99401982ff642308d0a28395ce3', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwOi8vd3d3Lm9tZy5vcmcvc3BlYy9CUE1OLzIwMTAwNTI0L01PREVMIiB4bWxuczp6ZWViZT0iaHR0cDovL2NhbXVuZGEub3JnL3NjaGVtYS96ZWViZS8xLjAiIHhtbG5zOnhzaT0iaHR0cDovL3d3dy53My5vcmcvMjAwMS9YTUxTY2hlbWEtaW5zdGFuY2UiIGlkPSJkZWZpbml0aW9ucyIgdGFyZ2V0TmFtZXNwYWNlPSJ1cm46dGVzdHMiPgogICAgPG1lc3NhZ2UgaWQ9InBhaWQiIG5hbWU9InBhaWQiPjxleHRlbnNpb25FbGVtZW50cz48emVlYmU6c3Vic2NyaXB0aW9uIGNvcnJlbGF0aW9uS2V5PSI9aWQiLz48L2V4dGVuc2lvbkVsZW1lbnRzPjwvbWVzc2FnZT4KICAgIDxtZXNzYWdlIGlkPSJvcmRlcmVkIiBuYW1lPSJvcmRlcmVkIi8+PHNpZ25hbCBpZD0ib3BlbiIgbmFtZT0ib3BlbiIvPjxzaWduYWwgaWQ9Im9wZW5lZCIgbmFtZT0ib3BlbmVkIi8+CiAgICA8ZXJyb3IgaWQ9IkUiIGVycm9yQ29kZT0iRSIvPgo8cHJvY2VzcyBpZD0iYnlfY29uZGl0aW9uIiBpc0V4ZWN1dGFibGU9InRydWUiPgo8c3RhcnRFdmVudCBpZD0ic3RhcnQiPjxjb25kaXRpb25hbEV2ZW50RGVmaW5pdGlvbj48Y29uZGl0aW9uPj1yZWFkeTwvY29uZGl0aW9uPjwvY29uZGl0aW9uYWxFdmVudERlZmluaXRpb24+PC9zdGFydEV2ZW50PjxzZXJ2aWNlVGFzayBpZD0iYSI+PGV4dGVuc2lvbkVsZW1lbnRzPjx6ZWViZTp0YXNrRGVmaW5pdGlvbiB0eXBlPSJ3b3JrIi8+PC9leHRlbnNpb25FbGVtZW50cz48L3NlcnZpY2VUYXNrPgo8c2VxdWVuY2VGbG93IGlkPSJzdGFydF9hIiBzb3VyY2VSZWY9InN0YXJ0IiB0YXJnZXRSZWY9ImEiLz4KPC9wcm9jZXNzPjwvZGVmaW5pdGlvbnM+'),
(4751, E'rules.dmn', E'd33aea388d2437e8a81b3ccb0793ea8346496293f506a1fc2c19e51626e44f94', E'PGRlZmluaXRpb25zIHhtbG5zPSJodHRwczovL3d3dy5vbWcub3JnL3NwZWMvRE1OLzIwMTkxMTExL01PREVMLyIgaWQ9ImciIG5hbWU9IkciIG5hbWVzcGFjZT0idXJuOnRlc3RzIj4KPGRlY2lzaW9uIGlkPSJkIiBuYW1lPSJEIj48bGl0ZXJhbEV4cHJlc3Npb24+PHRleHQ+NDI8L3RleHQ+PC9saXRlcmFsRXhwcmVzc2lvbj48L2RlY2lzaW9uPgo8L2RlZmluaXRpb25zPg=='),
(4943, E'review.form', E'42441c0893369dd764e6999334a58e9e16d7b27ae48ae144ef385433e633a505', E'eyJpZCI6ICJmb3JtIn0=');

DELETE FROM start_keys;
INSERT INTO start_keys VALUES
(6269380206567288752, 22031);

DELETE FROM start_timers;
INSERT INTO start_timers VALUES
(4559, 4495, E'start', 1893459600000, 1, E'R1/PT1H');

DELETE FROM subscriptions;
INSERT INTO subscriptions VALUES
(8527, 8463, 8271, 8271, E'a', E'message', E'MESSAGE', 1893456000000, E'paid', E'message\x010é', E'messageé'),
(9295, 9231, 9039, 9039, E'a', E'signal', E'SIGNAL', 1893456000000, E'open', E'', E'open'),
(9679, 9615, 9423, 9423, E'a', E'condition', E'CONDITION', 1893456000000, E'', E'', NULL),
(10127, 9999, 9807, 9807, E'early', E'race', E'MESSAGE', 1893456000000, E'paid', E'race\x010é', E'raceé');

DELETE FROM timers;
INSERT INTO timers VALUES
(8911, 8847, 8655, 8655, E'a', 1893459600000, 1, E'PT1H'),
(10063, 9999, 9807, 9807, E'late', 1893459600000, 1, E'PT1H'),
(10575, 10511, 10255, 10255, E'a', 1893459600000, 1, E'PT1H'),
(22607, 10255, 10255, 10255, E'tick', 1893456120000, 1, E'R2/PT1M');

DELETE FROM user_tasks;
INSERT INTO user_tasks VALUES
(11343, 11279, 11087, 11087, E'a', NULL, E'CREATED', E'ann', E'[]', E'[
"sales"
]', 1896134400000, NULL, 50, E'form', 5007, NULL, NULL, 1893456000000, NULL, NULL),
(11727, 11663, 11471, 11471, E'a', NULL, E'COMPLETING', E'ann', E'[]', E'[
"sales"
]', 1896134400000, NULL, 50, E'form', 5007, NULL, NULL, 1893456000000, NULL, E'{"event":"completing","variables":{"outcome":"approved"},"listeners_started":1}'),
(12175, 12047, 11855, 11855, E'a', NULL, E'CANCELING', E'ann', E'[]', E'[
"sales"
]', 1896134400000, NULL, 50, E'form', 5007, NULL, NULL, 1893456000000, NULL, E'{"event":"canceling","listeners_started":1}'),
(12623, 12559, 12303, 12303, E'a', NULL, E'CANCELING', E'ann', E'[]', E'[
"sales"
]', 1896134400000, NULL, 50, E'form', 5007, NULL, NULL, 1893456000000, NULL, E'{"event":"canceling","listeners_started":1}'),
(13007, 12943, 12751, 12751, E'a', NULL, E'CANCELING', E'ann', E'[]', E'[
"sales"
]', 1896134400000, NULL, 50, E'form', 5007, NULL, NULL, 1893456000000, NULL, E'{"event":"canceling","listeners_started":1}');

DELETE FROM variable_instances;
INSERT INTO variable_instances VALUES
(5199, 5135, 5135, 5135, E'id', E'"finished\\u0000é"'),
(5455, 5135, 5135, 5135, E'outcome', E'42'),
(5647, 5583, 5583, 5583, E'id', E'"job\\u0000é"'),
(6031, 5967, 5967, 5967, E'id', E'"leased\\u0000é"'),
(6415, 6351, 6351, 6351, E'id', E'"backing_off\\u0000é"'),
(6799, 6735, 6735, 6735, E'id', E'"out_of_retries\\u0000é"'),
(7183, 7119, 7119, 7119, E'id', E'"uncaught_error\\u0000é"'),
(7567, 7503, 7503, 7503, E'id', E'"failed_input\\u0000é"'),
(7951, 7887, 7887, 7887, E'id', E'"failed_output\\u0000é"'),
(8335, 8271, 8271, 8271, E'id', E'"message\\u0000é"'),
(8719, 8655, 8655, 8655, E'id', E'"timer\\u0000é"'),
(9103, 9039, 9039, 9039, E'id', E'"signal\\u0000é"'),
(9487, 9423, 9423, 9423, E'id', E'"condition\\u0000é"'),
(9871, 9807, 9807, 9807, E'id', E'"race\\u0000é"'),
(10319, 10255, 10255, 10255, E'id', E'"cycle\\u0000é"'),
(10767, 10703, 10703, 10703, E'id', E'"buffered_message\\u0000é"'),
(11151, 11087, 11087, 11087, E'id', E'"user_task\\u0000é"'),
(11535, 11471, 11471, 11471, E'id', E'"completing_task\\u0000é"'),
(11919, 11855, 11855, 11855, E'id', E'"interrupted_task\\u0000é"'),
(12367, 12303, 12303, 12303, E'id', E'"interrupted_scope\\u0000é"'),
(12815, 12751, 12751, 12751, E'id', E'"cancelled\\u0000é"'),
(13199, 13135, 13135, 13135, E'id', E'"start_listener\\u0000é"'),
(13583, 13519, 13519, 13519, E'id', E'"end_listener\\u0000é"'),
(13967, 13903, 13903, 13903, E'id', E'"parallel_join\\u0000é"'),
(14415, 14351, 14351, 14351, E'id', E'"inclusive_join\\u0000é"'),
(14863, 14799, 14799, 14799, E'id', E'"parallel_loop\\u0000é"'),
(15055, 14991, 14799, 14799, E'outcome', E'[null,null,null]'),
(15503, 15183, 14799, 14799, E'n', E'2'),
(15567, 15183, 14799, 14799, E'loopCounter', E'2'),
(15695, 15247, 14799, 14799, E'n', E'3'),
(15759, 15247, 14799, 14799, E'loopCounter', E'3'),
(16015, 15951, 15951, 15951, E'id', E'"sequential_loop\\u0000é"'),
(16207, 16143, 15951, 15951, E'outcome', E'[null,null,null]'),
(16655, 16591, 16591, 16591, E'id', E'"compensable\\u0000é"'),
(17103, 17039, 17039, 17039, E'id', E'"compensating\\u0000é"'),
(17743, 17679, 17679, 17679, E'id', E'"calling\\u0000é"'),
(17999, 17935, 17935, 17679, E'id', E'"calling\\u0000é"'),
(18191, 18127, 17935, 17679, E'outcome', E'[null,null,null]'),
(18447, 18255, 17935, 17679, E'n', E'1'),
(18511, 18255, 17935, 17679, E'loopCounter', E'1'),
(18639, 18319, 17935, 17679, E'n', E'2'),
(18703, 18319, 17935, 17679, E'loopCounter', E'2'),
(18831, 18383, 17935, 17679, E'n', E'3'),
(18895, 18383, 17935, 17679, E'loopCounter', E'3'),
(19151, 19087, 19087, 19087, E'id', E'"ad_hoc\\u0000é"'),
(19343, 19279, 19087, 19087, E'adHocSubProcessElements', E'[{"elementId":"tool"}]'),
(19407, 19279, 19087, 19087, E'outcome', E'[]'),
(19663, 19599, 19599, 19599, E'id', E'"terminate_after\\u0000é"'),
(20367, 8079, 7887, 7887, E'given', E'"kept"'),
(20687, 20623, 15951, 15951, E'n', E'2'),
(20751, 20623, 15951, 15951, E'loopCounter', E'2'),
(22223, 22031, 22031, 22031, E'outcome', E'"holder"');
