"""Drawing only. Each mode is laid out as a list of marks, which `paint` puts on the screen."""
