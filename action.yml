name: wellkept
description: Checks a pull request against its base for unformatted rule files, a stale FILETREE.md and generated clutter.
branding:
  icon: check-square
  color: green

inputs:
  base:
    description: The branch or commit to compare with. Check out with `fetch-depth` 0, so that it is there.
    default: origin/${{ github.base_ref || github.event.repository.default_branch }}
  strict:
    description: Also fail on draft summaries and on findings that need judgment.
    default: 'false'
  sarif-file:
    description: Also write the findings to this file, for code scanning.
    default: ''
  working-directory:
    description: The folder of the repository to check.
    default: .

runs:
  using: composite
  steps:
    - name: Build wellkept
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        if [ ! -f dist/wellkept.cjs ]; then
          npm ci --include=dev --ignore-scripts
          node scripts/build.mjs
        fi

    - name: Check the change
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs travel as variables, so that a branch name is never read as shell code.
      env:
        BASE: ${{ inputs.base }}
        STRICT: ${{ inputs.strict }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        check=(node "$GITHUB_ACTION_PATH/dist/wellkept.cjs" check "--base=$BASE")
        if [ "$STRICT" = true ]; then check+=(--strict); fi
        if [ -n "$SARIF_FILE" ]; then
          # Findings are exit 1. They fail the step below, after the annotations.
          "${check[@]}" --format sarif > "$SARIF_FILE" || [ $? -eq 1 ]
        fi
        "${check[@]}" --format github
