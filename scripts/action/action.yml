name: abicheck
description: Fail a pull request that would break the library's old clients.
inputs:
  headers:
    description: The public headers, or folders of them, one a line. Without `build`, the default is those of abicheck.yaml, or of each of its projects.
  include-dirs:
    description: Where their includes are, one folder a line.
  build:
    description: A bash command that builds the library. It runs on the merge base and on the checkout.
  library:
    description: The shared library that `build` makes. Without both, only the headers are compared.
  compiler:
    description: A C++ compiler, such as g++, that lays out the classes of the headers. Default is none.
  args:
    description: More words for `abicheck diff`, one a line.
  base:
    description: The branch, tag or commit whose merge base is the old side. Default is the base of the pull request or the merge group.
  accept-label:
    description: A pull request with this label passes although it breaks the ABI.
    default: abi-break
  comment:
    description: Whether to keep one comment on the pull request up to date.
    default: "true"
  name:
    description: Tells apart the comments of several uses in one repository.
  working-directory:
    description: The folder that all paths are relative to.
    default: "."
  tool:
    description: The path or URL of a release's program. Default is to build it from this action's source.
  tool-sha256:
    description: That program's checksum, from the release's SHA256SUMS. A URL requires it.
outputs:
  verdict:
    description: BREAKING, UNVERIFIED, COMPATIBLE, UNCHANGED or ERROR.
    value: ${{ steps.check.outputs.verdict }}
  accepted:
    description: Whether the label turned a failure into a pass.
    value: ${{ steps.check.outputs.accepted }}
  report:
    description: The path of the JSON report, unless the verdict is ERROR.
    value: ${{ steps.check.outputs.report }}
runs:
  using: composite
  steps:
    # An expression inside `run` would be read as shell, so every value goes through `env`.
    - id: check
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/run"
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_HEADERS: ${{ inputs.headers }}
        INPUT_INCLUDE_DIRS: ${{ inputs.include-dirs }}
        INPUT_BUILD: ${{ inputs.build }}
        INPUT_LIBRARY: ${{ inputs.library }}
        INPUT_COMPILER: ${{ inputs.compiler }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ACCEPT_LABEL: ${{ inputs.accept-label }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_NAME: ${{ inputs.name }}
        INPUT_TOOL: ${{ inputs.tool }}
        INPUT_TOOL_SHA256: ${{ inputs.tool-sha256 }}
        COMMENT_TOKEN: ${{ github.token }}
