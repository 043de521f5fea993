"""`damcore train`: self-play, fitting a network and gating it.

A `run.Run` trains in a `folder.Folder`, and `curve.plot_curve` draws its results. Only what those
three modules list in `__all__` is public.
"""
