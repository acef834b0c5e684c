version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    errcheck:
      exclude-functions:
        # Reports go to a buffered writer whose Flush is checked, or to standard error.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        # Only what has been read is closed unchecked.
        - (io.Closer).Close
        - (io.ReadCloser).Close
        # Clearing up scratch files.
        - os.Remove
        - os.RemoveAll
    staticcheck:
      checks: [all, -QF*] # quick fixes are matters of taste
    misspell:
      locale: UK
      # The language's own words, and names that others chose.
      ignore-rules: [minimize, minimized, maximize, color, center, license, neighbors]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
