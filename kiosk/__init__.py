"""The application. The command line is its public surface; these modules are internal."""
