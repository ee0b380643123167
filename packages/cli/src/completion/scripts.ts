/** Each passes on the words up to the cursor, and gets back lines of `WORD<tab>DESCRIPTION`. With none, it offers files. */
export const SCRIPTS: Readonly<Record<"bash" | "zsh" | "fish", string>> = {
  bash: `_tasks() {
  local word rest
  COMPREPLY=()
  while read -r word rest; do
    COMPREPLY+=("$word")
  done < <(tasks __complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _tasks tasks
`,
  zsh: `#compdef tasks
_tasks() {
  local -a found
  found=(\${(f)"$(tasks __complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then
    found=("\${(@)found/$'\\t'/:}")
    _describe tasks found
  else
    compset -P '--*='
    _files
  fi
}
if [[ $funcstack[1] == _tasks ]]; then _tasks; else compdef _tasks tasks; fi
`,
  fish: `function __tasks_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -e words[1]
    set -g __tasks_found (tasks __complete -- $words "$current" 2>/dev/null)
    set -q __tasks_found[1]
end
complete -c tasks -f -n __tasks_complete -a '$__tasks_found'
`,
};
