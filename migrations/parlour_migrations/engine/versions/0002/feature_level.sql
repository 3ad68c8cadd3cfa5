-- The feature level that is in use. A replica of a lower level refuses to serve this schema.
-- The first write that needs a higher level raises it, and so does a revision that drops something.
CREATE TABLE feature_level (level integer NOT NULL);
INSERT INTO feature_level VALUES (1);

-- Whichever logins run the service must be able to start, even if this migration was given no passwords.
DO $$
DECLARE
    writer regrole;
BEGIN
    FOR writer IN
        SELECT grantee FROM pg_class, aclexplode(relacl)
        WHERE oid = 'events'::regclass AND privilege_type = 'INSERT' AND grantee NOT IN (relowner, 0)
    LOOP
        EXECUTE format('GRANT SELECT ON engine_version TO %1$s; GRANT SELECT, UPDATE ON feature_level TO %1$s', writer);
    END LOOP;
END
$$;
