"""What the `klaverjas` and `klaberjass` programs share."""
