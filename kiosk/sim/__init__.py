"""A drawn world: dice, and the tray that they land in. It feeds the demo, the tests and training."""
