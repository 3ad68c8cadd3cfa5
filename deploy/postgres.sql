-- The confined logins must not find another database in which they may write.
REVOKE ALL ON DATABASE postgres, template1 FROM PUBLIC;
