"""The panels that every game shares. They never import each other."""
