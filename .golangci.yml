version: "2"

run:
  tests: true
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - nolintlint
    - unconvert
    - usetesting
  exclusions:
    presets:
      - std-error-handling
    rules:
      # These are deprecated for other programs, but check.Project is built from them.
      - linters: [staticcheck]
        text: 'SA1019: .* Use check\.Project'

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
