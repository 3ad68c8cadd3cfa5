"""Work beside the command path: the JetStream relay, projections, gauges and worker processes."""
