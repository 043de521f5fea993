"""The command-line programs. Installed as `damcore_cli`, so imports inside it are relative."""
