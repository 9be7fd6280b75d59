#compdef omadigest
eval "$(_OMADIGEST_COMPLETE=zsh_source omadigest)"
# That serves from the next Tab on. This answers the first.
_omadigest_completion "$@"
