"""The log retold: the last action for the players' screen, a fight as a report, an evening as a page."""
