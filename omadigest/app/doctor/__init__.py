"""`omadigest doctor`. Its checks change nothing, start nothing and reach no network."""
