name: MCP compatibility gate
description: Runs your MCP client against the lab's cases, and fails where it is worse than your baseline.
branding: { icon: check-square, color: green }

inputs:
  project:
    description: The project file.
    default: mcp-lab.yaml
  baseline:
    description: A baseline, in place of the project file's.
    default: ""
  cases:
    description: Globs of cases, separated by white space, in place of the project file's.
    default: ""
  artifact:
    description: The name under which the recordings and reports are uploaded. Empty uploads nothing.
    default: mcp-lab-${{ github.job }}-${{ strategy.job-index }}

outputs:
  junit:
    description: The path of the JUnit XML report.
    value: ${{ steps.gate.outputs.junit }}
  summary:
    description: The path of the Markdown summary, which is also on the job's page.
    value: ${{ steps.gate.outputs.summary }}

runs:
  using: composite
  steps:
    - name: Set up the lab
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/setup.mjs" run
    - name: Run the gate
      id: gate
      shell: bash
      env:
        PROJECT: ${{ inputs.project }}
        BASELINE: ${{ inputs.baseline }}
        CASES: ${{ inputs.cases }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
    - name: Upload the recordings
      if: ${{ !cancelled() && inputs.artifact != '' && steps.gate.outputs.folder != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.gate.outputs.folder }}
