groups:
  - name: parlour
    rules:
      - alert: NoGateway
        expr: absent(up{job="gateway"} == 1)
        for: 30s
        labels: { severity: critical }
        annotations: { summary: "No gateway answers." }

      - alert: ServiceAbsent
        expr: min by (service) (parlour_replicas) == 0
        for: 30s
        labels: { severity: critical }
        annotations: { summary: "A gateway hears no replica of {{ $labels.service }}." }

      - alert: PostgresUnreachable
        expr: parlour_postgres_up == 0
        for: 30s
        labels: { severity: critical }
        annotations: { summary: "{{ $labels.job }} cannot reach Postgres." }

      - alert: NatsUnreachable
        expr: parlour_nats_up == 0
        for: 30s
        labels: { severity: critical }
        annotations: { summary: "{{ $labels.job }} cannot reach NATS." }

      - alert: ProcessSilent
        expr: up == 0
        for: 1m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.job }} at {{ $labels.instance }} serves no metrics." }

      - alert: UnexpectedErrors
        expr: sum by (job) (increase(parlour_errors_total[5m])) > 0
        for: 0s
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.job }} has logged an error." }

      - alert: SlowOperations
        expr: histogram_quantile(0.99, sum by (le, service) (rate(parlour_operation_seconds_bucket{job="gateway"}[1m]))) > 0.5
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "One operation in a hundred of {{ $labels.service }} takes over 0.5 s." }

      - alert: Overloaded
        expr: sum by (job, cause) (rate(parlour_dropped_total{cause=~"overload|expired|slow_consumer|socket_limit"}[1m])) > 0
        for: 2m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.job }} is shedding work ({{ $labels.cause }})." }

      - alert: CoreSaturated
        expr: rate(process_cpu_seconds_total[1m]) > 0.85
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.job }} at {{ $labels.instance }} has used up its core." }

      - alert: RelayBehind
        expr: max by (job) (parlour_relay_lag_seconds) > 30
        for: 2m
        labels: { severity: warning }
        annotations: { summary: "JetStream is behind the log of {{ $labels.job }}." }

      - alert: ProjectionBehind
        expr: max by (job) (parlour_projection_lag_seconds) > 60
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "The statistics of {{ $labels.job }} are behind." }

      - alert: DeadlinesOverdue
        expr: max by (job) (parlour_overdue_deadlines) > 0
        for: 1m
        labels: { severity: warning }
        annotations: { summary: "Clocks or bots of {{ $labels.job }} are late." }

      - alert: LogsLost
        expr: sum by (job) (increase(parlour_dropped_total{cause="log_line"}[5m])) > 0
        for: 0s
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.job }} cannot write its log." }

      - alert: GamesSetAside
        expr: max by (job) (parlour_set_aside) > 0
        for: 1m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.job }} has set aside games that cannot go on." }

      - alert: ClockStepped
        expr: max by (job) (increase(parlour_clock_steps_total[15m])) > 0
        for: 0s
        labels: { severity: warning }
        annotations: { summary: "The clock of {{ $labels.job }}'s Postgres has stepped." }

      - alert: QuotaReached
        expr: sum by (job) (rate(parlour_dropped_total{cause="quota"}[5m])) > 0
        for: 15m
        labels: { severity: info }
        annotations: { summary: "Someone keeps reaching a quota of {{ $labels.job }}." }

      - alert: RevocationsStale
        expr: parlour_revocations_age_seconds > 10
        for: 30s
        labels: { severity: critical }
        annotations: { summary: "The gateway at {{ $labels.instance }} hears of no new ban or sign-out." }

      - alert: RevocationsMissing
        expr: parlour_revocations_age_seconds == 0 and on () up{job="players"}
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "The gateway at {{ $labels.instance }} has no revocations, and admits every guest." }

      - alert: Throttled
        expr: sum(rate(parlour_dropped_total{cause=~"throttle|password_queue"}[5m])) > 0
        for: 15m
        labels: { severity: info }
        annotations: { summary: "Someone keeps guessing passwords, signing up or reporting." }

      - alert: WebhooksBehind
        expr: max by (job) (parlour_webhook_lag_seconds) > 600
        for: 1m
        labels: { severity: warning }
        annotations: { summary: "The receiver has not accepted the webhooks of {{ $labels.job }} for ten minutes." }
