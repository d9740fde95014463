"""Powers and effects that act. They are the GM's tools in both games, and the rule of neither."""
