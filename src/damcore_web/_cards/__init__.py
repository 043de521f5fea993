"""Klaverjas and Klaberjass on the page. The hidden cards never leave the server."""
