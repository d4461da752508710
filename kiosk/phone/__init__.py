"""The page that the players' phones open. docs/phone.md describes it."""
