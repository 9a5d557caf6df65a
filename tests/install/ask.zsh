# Prints what zsh offers after a line, given the completion in ./script. Only an interactive shell
# completes, so this types at one through a terminal.
if [[ -o interactive ]]; then
  fpath=($PWD/functions $fpath)
  autoload compinit && compinit -u -D
  compadd() {
    # With one of these options the caller is only sorting out its own candidates.
    if [[ ${@[1,(i)(-|--)]} != *-[OAD]\ * ]]; then
      local -a found
      builtin compadd -O found "$@"
      print -rl -- $found >>offers
    fi
    builtin compadd "$@"
  }
  leave() { exit }
  zle -N leave && bindkey '^X^X' leave && bindkey '^I' complete-word
  unsetopt auto_list
  PS1=re'ady>'
  return
fi

mkdir -p functions && cp script functions/_marey && : >offers
zmodload zsh/zpty
zpty shell TERM=vt100 zsh -f -i
zpty -w shell "source ${(q)0}"
zpty -r shell screen '*ready>*'
zpty -w -n shell "$1"$'\t\C-x\C-x'
zpty -r shell >/dev/null
cat offers
