"""Whether a model's words are borne out by the sources that it cites.

The checks lean to refusal: a true entry that fails them only gives way to the built-in one.
"""
