"""`referee check` and `referee report`: what is wrong with this machine. They change nothing."""
