"""The process: its launch, which window is up, the welcome page and the backups."""
