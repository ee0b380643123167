packages:
  - packages/*
  - examples/*
  - test

# No dependency needs its install script, and the root's `prepare` is only for installs from git.
ignoreScripts: true
# An install from git with pnpm 11 builds with that pnpm, and downloads no second one.
pmOnFail: ignore
verifyDepsBeforeRun: false
updateNotifier: false
minimumReleaseAgeExclude:
  - js-yaml@5.7.1
  - zod@4.7.3
