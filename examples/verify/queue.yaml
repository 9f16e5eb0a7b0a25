# Settings of the Tern job queue
workers:
  pool_size: 8
  job_timeout_seconds: 120
retry:
  max_attempts: 4
  base_delay_ms: 500
  backoff: exponential
dead_letter:
  enabled: false
  retention_days: 14
