# shellcheck shell=bash
eval "$(_OMADIGEST_COMPLETE=bash_source omadigest)"
