# This repository's nightly run, which any other repository can call; see docs/nightly.md.
name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
  workflow_call:
    inputs:
      gauntlet-repository:
        description: Where gauntlet's source is, as owner/name
        type: string
        required: true
      gauntlet-ref:
        description: Its branch, tag or commit
        type: string
        default: ""
      arguments:
        description: Problems and options for gauntlet nightly, separated by blanks
        type: string
        default: --for 30m
      shards:
        description: How many machines
        type: number
        default: 4

permissions:
  contents: read

env:
  ARGUMENTS: ${{ inputs.arguments || 'solvers --for 30m' }}
  SHARDS: ${{ inputs.shards || 4 }}
  HISTORY: gauntlet-night-${{ github.run_id }}-${{ github.run_attempt }}

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    outputs:
      shards: ${{ steps.shards.outputs.list }}
    steps:
      - uses: actions/checkout@v7
        with:
          repository: ${{ inputs.gauntlet-repository || github.repository }}
          ref: ${{ inputs.gauntlet-ref }}
          persist-credentials: false
      - name: Build gauntlet
        run: |
          scripts/run --version
          cmake --install build --prefix prefix
          cp scripts/packages.sh prefix
          tar -C prefix -czf gauntlet.tar.gz .
      - uses: actions/upload-artifact@v7
        with:
          name: gauntlet
          path: gauntlet.tar.gz
          overwrite: true
      - name: List the shards
        id: shards
        run: echo "list=[$(seq -s , "$SHARDS")]" >> "$GITHUB_OUTPUT"

  shard:
    needs: build
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(needs.build.outputs.shards) }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          name: gauntlet
          path: ${{ runner.temp }}/gauntlet
      - name: Install gauntlet
        working-directory: ${{ runner.temp }}/gauntlet
        run: |
          tar -xzf gauntlet.tar.gz
          bash -c '. ./packages.sh && install_packages "${build_packages[@]}"'
          echo "$PWD/bin" >> "$GITHUB_PATH"
      - name: Fetch the findings and baselines of earlier nights
        uses: actions/cache/restore@v6
        with:
          path: night
          key: ${{ env.HISTORY }}
          restore-keys: gauntlet-night-
      - name: Run the shard
        # Ends before the job's six hours do, so that what the shard has found is still uploaded.
        timeout-minutes: 340
        env:
          SHARD: ${{ matrix.shard }}
        run: |
          rm -rf night/runs night/report.*
          read -r -a arguments <<< "$ARGUMENTS"
          gauntlet nightly "${arguments[@]}" --seed "$GITHUB_RUN_ID" --shard "$SHARD/$SHARDS" --out night
      # download-artifact gives a single match no folder of its own, so each shard brings one.
      - name: Put the shard in a folder
        if: always()
        env:
          SHARD: ${{ matrix.shard }}
        run: mkdir -p night "$RUNNER_TEMP/shards" && mv night "$RUNNER_TEMP/shards/$SHARD"
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: night-shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shards
          overwrite: true
          retention-days: 7

  merge:
    needs: [build, shard]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          name: gauntlet
          path: ${{ runner.temp }}/gauntlet
      - name: Install gauntlet
        working-directory: ${{ runner.temp }}/gauntlet
        run: |
          tar -xzf gauntlet.tar.gz
          bash -c '. ./packages.sh && install_packages "${build_packages[@]}"'
          echo "$PWD/bin" >> "$GITHUB_PATH"
      - uses: actions/cache/restore@v6
        with:
          path: night
          key: ${{ env.HISTORY }}
          restore-keys: gauntlet-night-
      - uses: actions/download-artifact@v8
        with:
          pattern: night-shard-*
          merge-multiple: true
          path: ${{ runner.temp }}/shards
      - name: Merge the shards
        run: |
          rm -f night/report.*
          gauntlet merge "$RUNNER_TEMP"/shards/* --out night \
            --html night/report.html --junit night/report.xml --markdown night/report.md
      - name: Write the job summary
        if: ${{ !cancelled() && hashFiles('night/report.md') != '' }}
        run: cat night/report.md >> "$GITHUB_STEP_SUMMARY"
      - name: Publish the reports and findings
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: night
          path: night
          overwrite: true
      - name: Keep them for the next night
        if: ${{ !cancelled() }}
        uses: actions/cache/save@v6
        with:
          path: night
          key: ${{ env.HISTORY }}
