"""Klaverjas for four. Its public names are those of the `klaverjas` package itself."""
