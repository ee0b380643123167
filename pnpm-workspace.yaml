packages:
  - packages/*
  - examples/*
  - test

# No dependency needs its install script, and the root's `prepare` is only for installs from git.
ignoreScripts: true
# An install from git starts with a node_modules that npm made.
confirmModulesPurge: false
verifyDepsBeforeRun: false
updateNotifier: false
