"""Recall by references and citers, from Semantic Scholar or OpenAlex."""
