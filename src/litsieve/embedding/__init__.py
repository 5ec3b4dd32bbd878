"""Turning texts into int8 vectors, and keeping them."""
