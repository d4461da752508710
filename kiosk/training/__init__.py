"""Makes the reader’s model from drawn dice. Needs the `train` extra; the kiosk never imports it."""
