-- The functions that read and extend the log of commits. `routines.py` fills in what stands in braces.

-- The server's time, whether the log still holds the caller's latest entry, and the entries after it (or else the last).
CREATE FUNCTION log_since_{version}(_base bigint, _base_token bigint, _token bigint)
RETURNS json STABLE LANGUAGE plpgsql AS $$
DECLARE
    _is_whole boolean := EXISTS (SELECT FROM commits WHERE number = _base AND token = _base_token);
BEGIN
    IF NOT _is_whole THEN
        _base := (SELECT max(number) - 1 FROM commits);
    END IF;
    RETURN json_build_array(date_part('epoch', clock_timestamp()), _is_whole, ARRAY(
        SELECT json_build_array(
            number, token, next_key, slot, alters_catalog, CASE WHEN token = _token THEN '{}' ELSE roots END,
            CASE WHEN token = _token THEN '' ELSE summary END
        ) FROM commits WHERE number > _base ORDER BY number
    ));
END $$;

-- Why a round cannot be written, or NULL if it can. The column `marks` holds the names that a commit has written.
CREATE FUNCTION obstacle_{version}(_base bigint, _base_token bigint, _token bigint, _slot bigint, _read bigint[])
RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM commits WHERE number > _base AND token = _token) THEN
        RETURN 'done';
    ELSIF NOT EXISTS (SELECT FROM commits WHERE number = _base AND token = _base_token) THEN
        RETURN 'forgotten';
    ELSIF EXISTS (
        SELECT FROM commits WHERE number > _base AND (
            alters_catalog OR slot = _slot OR _read IS NULL
            OR EXISTS (SELECT unnest(roots || marks) INTERSECT SELECT unnest(_read))  -- && would take quadratic time
        )
    ) THEN
        RETURN 'conflict';
    END IF;
    RETURN NULL;
END $$;

-- Writes a round unless there is an obstacle. Calling it twice with one token writes once.
CREATE FUNCTION commit_{version}(
    _base bigint, _base_token bigint, _token bigint, _slot bigint, _read bigint[], _roots bigint[], _names bigint[],
    _summary text, _next_key bigint, _event_count bigint, _alters_catalog boolean, _format bigint, _has_gone_back boolean,
    _writers_lock bigint, _log_lock bigint, _is_exclusive boolean, {batches}
) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    _patience text := current_setting('lock_timeout');
    _obstacle text;
    _last record;
    _lineage text := {lineage};
    _skip_to bigint;
BEGIN
    -- Should the node's machine vanish before its COMMIT arrives, no timeout runs, and the locks would stay for hours.
    PERFORM set_config('tcp_keepalives_idle', '10', true), set_config('tcp_keepalives_interval', '2', true);
    IF _is_exclusive THEN
        PERFORM pg_advisory_xact_lock(_writers_lock);
    ELSE
        PERFORM pg_advisory_xact_lock_shared(_writers_lock);
    END IF;
    IF (SELECT format FROM flowlane) <> _format THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = 'a newer flowlane has migrated it: upgrade this one';
    END IF;
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    _obstacle := obstacle_{version}(_base, _base_token, _token, _slot, _read);
    IF _obstacle IS NOT NULL THEN
        RETURN _obstacle;
    END IF;

    -- After a restore or a failover, others may have seen keys and positions that are lost here. So both skip to a
    -- number that grows with the time, faster than any cluster uses them up. The entry makes every round begin again.
    IF _has_gone_back OR (SELECT lineage FROM flowlane) IS DISTINCT FROM _lineage THEN
        PERFORM pg_advisory_xact_lock(_log_lock);
        IF _has_gone_back OR (SELECT lineage FROM flowlane) IS DISTINCT FROM _lineage THEN
            _skip_to := least((date_part('epoch', clock_timestamp()) - {first_second}) * 2 ^ 21, 2 ^ 52);
            INSERT INTO commits
            SELECT number + 1, ~_token, greatest(position + 2 ^ 24, _skip_to), greatest(next_key + 2 ^ 24, _skip_to),
                -1, true, '{}', '{}', NULL
            FROM commits ORDER BY number DESC LIMIT 1;
            UPDATE flowlane SET lineage = _lineage;
        END IF;
        RETURN 'conflict';
    END IF;

    BEGIN
        -- Nodes write side by side here. A row that another is writing means a conflict, and to wait long for it could
        -- mean a deadlock.
        IF NOT _is_exclusive THEN
            PERFORM set_config('lock_timeout', '50ms', true);
        END IF;
        {writes_before}
        PERFORM set_config('lock_timeout', _patience, true);

        -- From here to the end of the transaction, one at a time.
        PERFORM pg_advisory_xact_lock(_log_lock);
        _obstacle := obstacle_{version}(_base, _base_token, _token, _slot, _read);
        IF _obstacle IS NOT NULL THEN
            RAISE serialization_failure;
        END IF;
        SELECT number, position, next_key INTO _last FROM commits ORDER BY number DESC LIMIT 1;
        INSERT INTO commits VALUES (
            _last.number + 1, _token, _last.position + _event_count, greatest(_last.next_key, _next_key), _slot,
            _alters_catalog, _roots, _names, _summary
        );
        DELETE FROM commits WHERE number BETWEEN _last.number - {commits_kept} - 1 AND _last.number - {commits_kept};
        {writes_after}
        RETURN 'done';
    EXCEPTION WHEN serialization_failure OR unique_violation OR lock_not_available OR deadlock_detected THEN
        IF _is_exclusive THEN
            RAISE;
        END IF;
        RETURN coalesce(_obstacle, 'conflict');
    END;
END $$;
