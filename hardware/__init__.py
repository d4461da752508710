"""The devices and their mocks. Nothing here knows the game."""
