"""Speed and memory, measured against a real server on loopback."""
