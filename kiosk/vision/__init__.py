"""From pixels to a reading: the mat, the die on it, and the number on top."""
