# shellcheck shell=bash
# Bash completion for etm2gcda and gcov-dump-ext.  The options come from each
# tool's --help, and anything else is completed as a file name.

_etm2gcda_complete() {
  local tool=$1 word=${COMP_WORDS[COMP_CWORD]} option='' choices=''
  # Bash splits "--core=cor" into "--core", "=" and "cor".
  if [ "$word" = = ]; then
    option=${COMP_WORDS[COMP_CWORD - 1]} word=
  elif [ "${COMP_WORDS[COMP_CWORD - 1]}" = = ]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  case $option in
    --core) choices=$("$tool" --core=list | grep -oE '^ *[a-z][a-z0-9+-]+') ;;
    --engine) choices='auto opencsd' ;;
    --input-format) choices='bare frames tpiu dstream oflow mtb itm perf snapshot' ;;
    '')
      [[ $word = -* ]] \
        && choices=$("$tool" --help | grep -oE -- '--[a-z][a-z-]+=?' | sort -u)
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  if [[ ${COMPREPLY[0]-} = *= ]]; then
    compopt -o nospace 2> /dev/null
  fi
  return 0
}

complete -o default -F _etm2gcda_complete etm2gcda gcov-dump-ext
