"""A GM's prose: read from a file, cut into scenes, and searched for what can be played."""
