version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    gocognit:
      min-complexity: 25
    depguard:
      # Data flows one way: each layer may import only those before it. Tests may cross layers.
      rules:
        pure-core:
          files: ["**/core/**", "**/ui/**", "!$test", "!**/corpustest/**"]
          deny:
            - { pkg: os, desc: input arrives as fs.FS or io.Reader }
            - { pkg: net, desc: nothing leaves the machine }
            - { pkg: syscall, desc: only wasm/ talks to the browser }
            - { pkg: text/template, desc: method reflection doubles the size of the module }
            - { pkg: html/template, desc: method reflection doubles the size of the module }
        model:
          files: ["**/core/internal/**", "**/core/notice/**", "**/core/random/**", "**/core/corpus/**", "!$test"]
          list-mode: lax
          allow: [nerprobe/core/internal/lazy, nerprobe/core/notice, nerprobe/core/corpus]
          deny: &earlier [{ pkg: nerprobe/, desc: a layer imports only those before it }]
        input:
          files: ["**/core/format/**", "**/core/align/**", "!$test"]
          list-mode: lax
          allow: [nerprobe/core/internal, nerprobe/core/notice, nerprobe/core/corpus, nerprobe/core/format, nerprobe/core/align]
          deny: *earlier
        sets-and-scores:
          files: ["**/core/perturb/**", "**/core/split/**", "**/core/tagger/**", "**/core/score/**", "**/core/model/**", "!$test"]
          list-mode: lax
          allow: [nerprobe/core/internal, nerprobe/core/notice, nerprobe/core/random, nerprobe/core/corpus, nerprobe/core/format]
          deny: *earlier
        before-evaluation:
          files: ["**/core/{predict,intake,confidence,exposure,patch,diff,suspect}/**", "!$test"]
          deny: [{ pkg: nerprobe/core/evaluation }, { pkg: nerprobe/core/study }, { pkg: nerprobe/core/session }, { pkg: nerprobe/core/report }]
        analysis:
          files: ["**/core/diagnose/**", "**/core/stats/**", "**/core/sheet/**", "!$test"]
          list-mode: lax
          allow: [nerprobe/core/internal, nerprobe/core/notice, nerprobe/core/random, nerprobe/core/corpus, nerprobe/core/format, nerprobe/core/score, nerprobe/core/stats, nerprobe/core/exposure]
          deny: *earlier
        evaluation:
          files: ["**/core/evaluation/**", "!$test"]
          deny: [{ pkg: nerprobe/core/study }, { pkg: nerprobe/core/session }, { pkg: nerprobe/core/report }]
        study:
          files: ["**/core/study/**", "!$test"]
          deny: [{ pkg: nerprobe/core/session }, { pkg: nerprobe/core/report }]
        session:
          files: ["**/core/session/**", "!$test"]
          deny: [{ pkg: nerprobe/core/report }]
        formats:
          files: ["**/core/format/internal/**", "!**/internal/load/**", "!$test"]
          deny: [{ pkg: nerprobe/core/format/internal/load, desc: a format knows the loader only through package reader }]
        core:
          files: ["**/core/**", "!$test"]
          deny: [{ pkg: nerprobe/ui }, { pkg: nerprobe/serve }, { pkg: nerprobe/public }, { pkg: github.com/a-h/templ }]
  exclusions:
    presets: [std-error-handling]
    rules:
      - { path: _test\.go, linters: [gocognit, unparam] }
formatters:
  enable: [gofmt]
