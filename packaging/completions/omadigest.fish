_OMADIGEST_COMPLETE=fish_source omadigest | source
