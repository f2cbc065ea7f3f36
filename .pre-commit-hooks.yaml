# These run the abicheck that is on PATH; scripts/release copies them to a repository that carries
# its own. They always run: the manifest, not a pattern here, knows which files matter, and deleting
# one of them is drift too.
- id: abicheck-headers
  name: abicheck check-headers
  description: Headers, copied declarations, renames, stubs and baselines agree.
  entry: abicheck check-headers
  language: system
  pass_filenames: false
  always_run: true
- id: abicheck-ids
  name: abicheck check-ids
  description: No persistent ID moved.
  entry: abicheck check-ids
  language: system
  pass_filenames: false
  always_run: true
- id: abicheck-diff
  name: abicheck diff
  description: The public headers do not break the clients of the last commit.
  entry: abicheck diff --against HEAD
  language: system
  pass_filenames: false
  always_run: true
