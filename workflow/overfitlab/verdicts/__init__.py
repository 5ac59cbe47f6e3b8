"""The published numbers and claims, and the rules that judge them."""
