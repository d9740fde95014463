"""Pure rules, a package for each game: values and dice in, values out."""
