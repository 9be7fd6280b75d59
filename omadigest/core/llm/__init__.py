"""What a model is asked, and the grounding of its answer."""
