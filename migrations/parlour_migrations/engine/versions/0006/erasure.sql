-- Erasure takes two logins. A service marks the strings that a player wrote, and cannot overwrite them.
-- The erasing login overwrites what is marked, and cannot choose what that is.

-- How often erasure has overwritten some of the stream. A state that was folded before that is void.
ALTER TABLE streams ADD COLUMN rewrites integer NOT NULL DEFAULT 0;

-- The players who are erased, the position up to which the log has been searched for their text, and that at
-- which the log ended when some was last overwritten.
CREATE TABLE erasures (
    player text PRIMARY KEY, searched bigint NOT NULL DEFAULT 0, overwritten_at bigint NOT NULL DEFAULT 0
);

-- Those whose text may not be stored again: each erased player, and the rematches that copy their options.
CREATE TABLE erased_authors (author text PRIMARY KEY, player text NOT NULL);

CREATE INDEX erased_authors_player ON erased_authors (player);

-- The streams of erasures that are under way.
CREATE TABLE erasure_streams (
    player text, stream text COLLATE "C", is_clean boolean NOT NULL DEFAULT false, PRIMARY KEY (player, stream)
);

-- The events that erasure has changed, or is about to.
CREATE TABLE erased_events (
    position bigint,
    player text,
    -- By the number of a string in the event's JSON, the number of its placeholder. Null once overwritten.
    marks jsonb,
    -- Whether JetStream may still hold the text, and the sequence number of the message that did.
    is_published boolean NOT NULL DEFAULT true,
    sequence bigint,
    PRIMARY KEY (position, player)
);

CREATE INDEX erased_events_unfinished ON erased_events (player, position) WHERE is_published;

CREATE INDEX erased_events_sequence ON erased_events (sequence) WHERE sequence IS NOT NULL;

-- Overwrites a player's marked strings with placeholders, a whole command at a time, for about half a second.
-- Gives the number of streams. It sets no column of `events` but `data`, and leaves that its shape and numbers.
--
-- A new `head` fails the check of every replica that has the stream cached, with no new check in `append`.
-- The lock on appends is taken last, so moves do not wait for the rewriting. FOR UPDATE waits for a checkpoint
-- that is being saved, and stops any later one of an earlier state.
CREATE FUNCTION erase_marked_text(erased text) RETURNS integer LANGUAGE plpgsql SECURITY DEFINER
SET jit = off SET enable_mergejoin = off
AS $$
DECLARE
    marked record;
    last_command text;
    done text[] := '{}';
BEGIN
    -- Two calls at once would each wait for events that the other holds.
    PERFORM pg_advisory_xact_lock(hashtext('erase ' || current_schema));
    FOR marked IN
        SELECT m.position, m.marks, e.stream, e.command_id FROM erased_events m JOIN events e USING (position)
        WHERE m.player = erased AND m.is_published AND m.marks IS NOT NULL ORDER BY m.position
    LOOP
        EXIT WHEN marked.command_id <> last_command
            AND (clock_timestamp() - statement_timestamp() > interval '0.5 seconds' OR cardinality(done) >= 100);
        -- With escaped quotes and backslashes hidden as characters that JSON cannot hold, every second part
        -- between quotes is a string.
        UPDATE events e SET data = (
            SELECT replace(replace(string_agg(CASE
                WHEN mark.value IS NULL THEN part
                WHEN mark.value::integer = 0 THEN '[erased]'
                ELSE '[erased ' || mark.value::integer || ']'
            END, '"' ORDER BY nth), chr(2), '\"'), chr(1), '\\')
            FROM unnest(string_to_array(replace(replace(e.data::text, '\\', chr(1)), '\"', chr(2)), '"'))
                WITH ORDINALITY AS parts(part, nth)
            LEFT JOIN jsonb_each_text(marked.marks) mark ON nth = 2 * mark.key::bigint
        )::json
        WHERE e.position = marked.position;
        UPDATE erased_events SET marks = NULL WHERE position = marked.position AND player = erased;
        last_command := marked.command_id;
        IF marked.stream <> ALL (done) THEN
            done := done || marked.stream;
        END IF;
    END LOOP;

    IF done <> '{}' THEN
        PERFORM pg_advisory_xact_lock(hashtext('append ' || current_schema));
        PERFORM FROM streams WHERE stream = ANY (done) FOR UPDATE;
        UPDATE streams SET rewrites = rewrites + 1, head = split_part(head, '~', 1) || '~' || rewrites + 1
        WHERE stream = ANY (done);
        DELETE FROM snapshots WHERE stream = ANY (done);
        UPDATE erasures SET overwritten_at = (SELECT max(position) FROM events) WHERE player = erased;
    END IF;
    RETURN cardinality(done);
END
$$;

REVOKE ALL ON FUNCTION erase_marked_text FROM PUBLIC;

ALTER TYPE command ADD ATTRIBUTE authors text[];

-- As `append`, for a batch in which some command lists the `authors` of text that it holds. A command with an
-- erased author is rejected, and `made_by` names that author. A batch of moves alone does not come this way.
CREATE FUNCTION guarded_append(commands jsonb, writes boolean, together boolean)
RETURNS TABLE (item integer, verdict text, made_stream text, made_version integer, made_by text)
LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET jit = off SET enable_seqscan = off
AS $$
DECLARE
    turned_down integer[] := '{}';
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('append ' || current_schema));
    FOR item, verdict, made_by IN
        SELECT c.item, 'erased', found.author FROM jsonb_to_recordset(commands) AS c(item integer, authors text[]),
            LATERAL (SELECT author FROM erased_authors WHERE author = ANY (c.authors) LIMIT 1) found
    LOOP
        turned_down := turned_down || item;
        RETURN NEXT;
    END LOOP;

    IF turned_down <> '{}' THEN
        SELECT jsonb_agg(c) INTO commands FROM jsonb_array_elements(commands) c
        WHERE NOT together AND (c -> 'item')::integer <> ALL (turned_down);
    END IF;
    IF commands IS NOT NULL THEN
        RETURN QUERY SELECT * FROM append(commands, writes, together);
    END IF;
END
$$;

-- Whichever logins run the service must be able to use the new tables, even if this migration was given no passwords.
DO $$
DECLARE
    writer regrole;
BEGIN
    -- With pg_temp last, no caller's temporary table can stand in for one of these.
    EXECUTE format('ALTER FUNCTION erase_marked_text SET search_path = %I, pg_temp', current_schema);
    EXECUTE format('ALTER FUNCTION guarded_append SET search_path = %I', current_schema);
    FOR writer IN
        SELECT grantee FROM pg_class, aclexplode(relacl)
        WHERE oid = 'events'::regclass AND privilege_type = 'INSERT' AND grantee NOT IN (relowner, 0)
    LOOP
        EXECUTE format(
            'GRANT SELECT, INSERT, UPDATE, DELETE ON erasures, erased_authors, erasure_streams, erased_events TO %s',
            writer
        );
    END LOOP;
END
$$;
