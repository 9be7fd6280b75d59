"""The model as a judge: what it is shown, what it may answer, and how that is made true and complete."""
