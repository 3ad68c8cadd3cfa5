"""The event store, the command loop, the relay and the deadlines: all that a service does with I/O."""
