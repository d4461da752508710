"""Reads what people bring to the table: typed gear lists, party files and character exports."""
