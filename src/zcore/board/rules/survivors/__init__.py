"""What survivors do, carry and suffer."""
