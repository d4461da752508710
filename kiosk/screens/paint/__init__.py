"""Marks, their pixels and their motion. Knows nothing of any one screen."""
