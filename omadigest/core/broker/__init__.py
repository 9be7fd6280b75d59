"""The broker decides what a judge sees, checks its proposal, executes it and owns every timer."""
