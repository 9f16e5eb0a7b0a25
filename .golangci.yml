version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    misspell:
      ignore-rules: [licence]
    nolintlint:
      require-explanation: true
    depguard:
      # The layers of docs/architecture.md: each may import itself and the layers before it.
      rules:
        data:
          files: ["${base-path}/data/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: citetrap/, desc: it is in a later layer}]
          allow: [citetrap/data]
        text:
          files: ["${base-path}/internal/text/**", "${base-path}/internal/stats/**", "${base-path}/internal/records/**", "${base-path}/internal/fetch/**", "${base-path}/internal/document/**", "${base-path}/internal/terminal/**", "!$test"]
          list-mode: lax
          deny: [{pkg: citetrap/, desc: it is in a later layer}]
          allow: [citetrap/data, citetrap/internal/text, citetrap/internal/stats, citetrap/internal/records, citetrap/internal/fetch, citetrap/internal/document, citetrap/internal/terminal]
        llm:
          files: ["${base-path}/internal/llm/**", "${base-path}/internal/config/**", "!$test"]
          list-mode: lax
          deny: [{pkg: citetrap/, desc: it is in a later layer}]
          allow: [citetrap/data, citetrap/internal/text, citetrap/internal/stats, citetrap/internal/records, citetrap/internal/fetch, citetrap/internal/document, citetrap/internal/terminal, citetrap/internal/llm, citetrap/internal/config]
        corpus:
          files: ["${base-path}/corpus/*.go", "${base-path}/corpus/source/**", "${base-path}/corpus/fiction/**", "!$test"]
          list-mode: lax
          deny: [{pkg: citetrap/, desc: it is in a later layer}]
          allow: [citetrap/data, citetrap/internal/text, citetrap/internal/stats, citetrap/internal/records, citetrap/internal/fetch, citetrap/internal/document, citetrap/internal/terminal, citetrap/internal/llm, citetrap/internal/config, citetrap/corpus$, citetrap/corpus/source, citetrap/corpus/fiction]
        index:
          files: ["${base-path}/index/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: citetrap/, desc: it is in a later layer}]
          allow: [citetrap/data, citetrap/internal/text, citetrap/internal/stats, citetrap/internal/records, citetrap/internal/fetch, citetrap/internal/document, citetrap/internal/terminal, citetrap/internal/llm, citetrap/internal/config, citetrap/corpus$, citetrap/corpus/source, citetrap/corpus/fiction, citetrap/index]
        trap:
          files: ["${base-path}/corpus/trap/**", "${base-path}/corpus/catalog/**", "!$test"]
          list-mode: lax
          deny: [{pkg: citetrap/, desc: it is in a later layer}]
          allow: [citetrap/data, citetrap/internal/text, citetrap/internal/stats, citetrap/internal/records, citetrap/internal/fetch, citetrap/internal/document, citetrap/internal/terminal, citetrap/internal/llm, citetrap/internal/config, citetrap/corpus$, citetrap/corpus/source, citetrap/corpus/fiction, citetrap/index, citetrap/corpus/trap, citetrap/corpus/catalog]
        episode:
          files: ["${base-path}/agent/episode/**", "!$test"]
          list-mode: lax
          deny: [{pkg: citetrap/, desc: it is in a later layer}]
          allow: [citetrap/data, citetrap/internal/text, citetrap/internal/stats, citetrap/internal/records, citetrap/internal/fetch, citetrap/internal/document, citetrap/internal/terminal, citetrap/internal/llm, citetrap/internal/config, citetrap/corpus$, citetrap/corpus/source, citetrap/corpus/fiction, citetrap/index, citetrap/corpus/trap, citetrap/corpus/catalog, citetrap/agent/episode]
        agent:
          files: ["${base-path}/agent/*.go", "${base-path}/agent/builtin/**", "!$test"]
          list-mode: lax
          deny: [{pkg: citetrap/, desc: it is in a later layer}]
          allow: [citetrap/data, citetrap/internal/text, citetrap/internal/stats, citetrap/internal/records, citetrap/internal/fetch, citetrap/internal/document, citetrap/internal/terminal, citetrap/internal/llm, citetrap/internal/config, citetrap/corpus$, citetrap/corpus/source, citetrap/corpus/fiction, citetrap/index, citetrap/corpus/trap, citetrap/corpus/catalog, citetrap/agent/episode, citetrap/agent$, citetrap/agent/builtin]
        judge:
          files: ["${base-path}/judge/**", "!$test"]
          list-mode: lax
          deny: [{pkg: citetrap/, desc: it is in a later layer}]
          allow: [citetrap/data, citetrap/internal/text, citetrap/internal/stats, citetrap/internal/records, citetrap/internal/fetch, citetrap/internal/document, citetrap/internal/terminal, citetrap/internal/llm, citetrap/internal/config, citetrap/corpus$, citetrap/corpus/source, citetrap/corpus/fiction, citetrap/index, citetrap/corpus/trap, citetrap/corpus/catalog, citetrap/agent/episode, citetrap/agent$, citetrap/agent/builtin, citetrap/judge]
        run:
          files: ["${base-path}/internal/run/*.go", "${base-path}/internal/submission/**", "${base-path}/internal/runner/**", "${base-path}/internal/host/**", "!$test"]
          list-mode: lax
          deny: [{pkg: citetrap/, desc: it is in a later layer}]
          allow: [citetrap/data, citetrap/internal/text, citetrap/internal/stats, citetrap/internal/records, citetrap/internal/fetch, citetrap/internal/document, citetrap/internal/terminal, citetrap/internal/llm, citetrap/internal/config, citetrap/corpus$, citetrap/corpus/source, citetrap/corpus/fiction, citetrap/index, citetrap/corpus/trap, citetrap/corpus/catalog, citetrap/agent/episode, citetrap/agent$, citetrap/agent/builtin, citetrap/judge, citetrap/internal/run$, citetrap/internal/submission, citetrap/internal/runner, citetrap/internal/host]
        leaderboard:
          files: ["${base-path}/leaderboard/**", "!$test"]
          list-mode: lax
          deny: [{pkg: citetrap/, desc: it is in a later layer}]
          allow: [citetrap/data, citetrap/internal/text, citetrap/internal/stats, citetrap/internal/records, citetrap/internal/fetch, citetrap/internal/document, citetrap/internal/terminal, citetrap/internal/llm, citetrap/internal/config, citetrap/corpus$, citetrap/corpus/source, citetrap/corpus/fiction, citetrap/index, citetrap/corpus/trap, citetrap/corpus/catalog, citetrap/agent/episode, citetrap/agent$, citetrap/agent/builtin, citetrap/judge, citetrap/internal/run$, citetrap/internal/submission, citetrap/internal/runner, citetrap/internal/host, citetrap/leaderboard]
        page:
          files: ["${base-path}/web/page/**", "!$test"]
          list-mode: lax
          deny: [{pkg: citetrap/, desc: it is in a later layer}]
          allow: [citetrap/data, citetrap/internal/text, citetrap/internal/stats, citetrap/internal/records, citetrap/internal/fetch, citetrap/internal/document, citetrap/internal/terminal, citetrap/internal/llm, citetrap/internal/config, citetrap/corpus$, citetrap/corpus/source, citetrap/corpus/fiction, citetrap/index, citetrap/corpus/trap, citetrap/corpus/catalog, citetrap/agent/episode, citetrap/agent$, citetrap/agent/builtin, citetrap/judge, citetrap/internal/run$, citetrap/internal/submission, citetrap/internal/runner, citetrap/internal/host, citetrap/leaderboard, citetrap/web/page]
        verify:
          files: ["${base-path}/internal/verify/**", "${base-path}/internal/audit/**", "!$test"]
          list-mode: lax
          deny: [{pkg: citetrap/, desc: it is in a later layer}]
          allow: [citetrap/data, citetrap/internal/text, citetrap/internal/stats, citetrap/internal/records, citetrap/internal/fetch, citetrap/internal/document, citetrap/internal/terminal, citetrap/internal/llm, citetrap/internal/config, citetrap/corpus$, citetrap/corpus/source, citetrap/corpus/fiction, citetrap/index, citetrap/corpus/trap, citetrap/corpus/catalog, citetrap/agent/episode, citetrap/agent$, citetrap/agent/builtin, citetrap/judge, citetrap/internal/run$, citetrap/internal/submission, citetrap/internal/runner, citetrap/internal/host, citetrap/leaderboard, citetrap/web/page, citetrap/internal/verify, citetrap/internal/audit]
  exclusions:
    presets: [std-error-handling]
    rules:
      # A template can call only exported methods, whatever they return.
      - {path: web/page/, linters: [revive], text: unexported-return}

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
