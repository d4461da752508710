"""The routes, one subject a file. Their templates are in assets/phone."""
