"""Checks a kiosk part by part, and says how to mend what is wrong."""
