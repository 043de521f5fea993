"""What every package of damcore needs: files, checks of arguments, processes and translations."""
