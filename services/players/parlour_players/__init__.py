"""The players service: accounts, sessions, bans, reports and the audit log. No game waits for it."""
