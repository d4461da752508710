"""The printed mat: one description for the printer, the reader, the simulator and the screens."""
