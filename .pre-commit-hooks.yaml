- id: wellkept
  name: wellkept
  description: Checks the staged change for unformatted rule files, a stale FILETREE.md and generated clutter.
  entry: wellkept check --staged
  language: node
  pass_filenames: false
  # A commit that only deletes files gives pre-commit no names, and can still make the manifest stale.
  always_run: true
  require_serial: true
  stages: [pre-commit]
