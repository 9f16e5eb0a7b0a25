version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - lll
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    forbidigo:
      forbid:
        - {pattern: '\.Identity$|^judge\.(Kinds?|LLM|NLI|Text|Gold)$', msg: the pipeline never asks which judge it has}
    gocognit:
      min-complexity: 20
    lll:
      line-length: 140
      tab-width: 1
    misspell:
      ignore-rules: [licence]
    nolintlint:
      require-explanation: true
    depguard:
      # The rows of docs/architecture.md: each may import itself and the rows above it.
      rules:
        data:
          files: ["${base-path}/data/**"]
          list-mode: lax
          deny: &below [{pkg: citetrap/, desc: it is in a row below}]
          allow: [citetrap/data]
        internal:
          files: ["${base-path}/internal/**", "!${base-path}/internal/test/**"]
          list-mode: lax
          deny: *below
          allow: [citetrap/data, citetrap/internal]
        index:
          files: ["${base-path}/index/**", "!$test"]
          list-mode: lax
          deny: *below
          allow: [citetrap/data, citetrap/internal, citetrap/index]
        llm:
          files: ["${base-path}/llm/**", "!$test"]
          list-mode: lax
          deny: *below
          allow: [citetrap/data, citetrap/internal, citetrap/index, citetrap/llm]
        corpus:
          files: ["${base-path}/corpus/**", "!$test"]
          list-mode: lax
          deny: *below
          allow: [citetrap/data, citetrap/internal, citetrap/index, citetrap/llm, citetrap/corpus]
        agent:
          files: ["${base-path}/agent/**", "!$test"]
          list-mode: lax
          deny: *below
          allow: [citetrap/data, citetrap/internal, citetrap/index, citetrap/llm, citetrap/corpus, citetrap/agent]
        judge:
          files: ["${base-path}/judge/**", "!${base-path}/judge/{lexical,nli,calibrate}/**", "!$test"]
          list-mode: lax
          deny: *below
          allow: [citetrap/data, citetrap/internal, citetrap/index, citetrap/llm, citetrap/corpus, citetrap/agent, citetrap/judge]
        judges-with-exact-checks:
          files: ["${base-path}/judge/{lexical,nli}/**", "!$test"]
          list-mode: lax
          deny: *below
          allow: [citetrap/data, citetrap/internal, citetrap/index, citetrap/llm, citetrap/corpus, citetrap/agent, citetrap/judge, citetrap/score/exact]
        score:
          files: ["${base-path}/score/**", "${base-path}/judge/calibrate/**", "!$test"]
          list-mode: lax
          deny: *below
          allow: [citetrap/data, citetrap/internal, citetrap/index, citetrap/llm, citetrap/corpus, citetrap/agent, citetrap/judge, citetrap/score]
        run:
          files: ["${base-path}/run/**", "!$test"]
          list-mode: lax
          deny: *below
          allow: [citetrap/data, citetrap/internal, citetrap/index, citetrap/llm, citetrap/corpus, citetrap/agent, citetrap/judge, citetrap/score, citetrap/run]
        leaderboard:
          files: ["${base-path}/leaderboard/**", "!$test"]
          list-mode: lax
          deny: *below
          allow: [citetrap/data, citetrap/internal, citetrap/index, citetrap/llm, citetrap/corpus, citetrap/agent, citetrap/judge, citetrap/score, citetrap/run, citetrap/leaderboard]
        protocol:
          files: ["${base-path}/protocol/**", "!$test"]
          list-mode: lax
          deny: *below
          allow: [citetrap/data, citetrap/internal, citetrap/index, citetrap/llm, citetrap/corpus, citetrap/agent, citetrap/judge, citetrap/score, citetrap/run, citetrap/leaderboard, citetrap/protocol]
        verify:
          files: ["${base-path}/verify/**", "!$test"]
          list-mode: lax
          deny: *below
          allow: [citetrap/data, citetrap/internal, citetrap/index, citetrap/llm, citetrap/corpus, citetrap/agent, citetrap/judge, citetrap/score, citetrap/run, citetrap/leaderboard, citetrap/protocol, citetrap/verify]
        web:
          files: ["${base-path}/web/**", "!$test"]
          list-mode: lax
          deny: *below
          allow: [citetrap/data, citetrap/internal, citetrap/index, citetrap/llm, citetrap/corpus, citetrap/agent, citetrap/judge, citetrap/score, citetrap/run, citetrap/leaderboard, citetrap/protocol, citetrap/verify, citetrap/web]
        audit:
          files: ["${base-path}/audit/**", "!$test"]
          list-mode: lax
          deny: *below
          allow: [citetrap/data, citetrap/internal, citetrap/index, citetrap/llm, citetrap/corpus, citetrap/agent, citetrap/judge, citetrap/score, citetrap/run, citetrap/leaderboard, citetrap/protocol, citetrap/verify, citetrap/web, citetrap/audit]
        any-judge:
          files: ["${base-path}/score/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: citetrap/judge/, desc: the pipeline knows only the interface in package judge}
        # What plays, searches or reports on stored data must not need an endpoint or a network.
        offline:
          files: ["${base-path}/agent/episode/**", "${base-path}/index/**", "${base-path}/leaderboard/**", "${base-path}/run/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: citetrap/llm$, desc: it is the endpoint client}
            - {pkg: citetrap/internal/fetch, desc: it is the HTTP client}
            - {pkg: net/http, desc: it is the HTTP client}
  exclusions:
    presets: [std-error-handling]
    rules:
      # A template can call only exported methods, whatever they return.
      - {path: web/page/, linters: [revive], text: unexported-return}
      - {path-except: ^score/, linters: [forbidigo]}
      - {path-except: ^(judge|score|verify|internal/(prose|text)|tools/train)/, linters: [gocognit, lll]}
      - {path: _test\.go$, linters: [forbidigo, gocognit, lll]}

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
