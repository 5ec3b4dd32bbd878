"""Names made from content."""

import json
from hashlib import sha256


def digest(*parts: object) -> str:
    """Equal for equal JSON values; dates and UUIDs count as their text."""
    return sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:24]
