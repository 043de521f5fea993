"""`damcore train`: self-play, fitting a network and gating it."""
