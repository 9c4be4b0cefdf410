# The checks of gauntlet itself that are too slow for every commit.
name: Nightly checks

on:
  schedule:
    - cron: "47 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # Debian 12 is the tested system. Slurm's daemons get a host name of their own, which takes this capability.
    container:
      image: debian:12
      options: --init --cap-add SYS_ADMIN
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: .ci/nightly
