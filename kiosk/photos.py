"""How the journal refers to a die's photo."""

import hashlib


def photo_name(jpeg: bytes) -> str:
    """Named by content, so that an action can name its photo before either is saved."""
    return f"{hashlib.sha256(jpeg).hexdigest()[:16]}.jpg"
