"""The USB stick: backups, restoring, fault reports, and the page of the family's games."""
