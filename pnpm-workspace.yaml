packages:
  - packages/*
  - examples/*
  - test

# No dependency needs its install script, and the root's `prepare` is only for installs from git.
ignoreScripts: true
verifyDepsBeforeRun: false
updateNotifier: false
minimumReleaseAgeExclude:
  - js-yaml@5.7.1
  - zod@4.7.3
