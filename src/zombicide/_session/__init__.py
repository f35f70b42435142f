"""The protocol for frontends: JSON-RPC requests, their replies, and the games that a session holds."""
