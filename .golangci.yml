version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - exhaustive
    - forbidigo
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    staticcheck:
      # QF1005 would multiply out the powers in the papers' formulas.
      checks: [all, -QF1005]
    forbidigo:
      forbid:
        - pattern: ^floats\.Sum$
          msg: its rounding depends on the slice's address, and results must repeat bit for bit
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports, golines]
  settings:
    golines:
      max-len: 120
      tab-len: 4
      reformat-tags: false
    goimports:
      local-prefixes: [github.com/regret-arena/arena]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
