"""Figures with controls. Every state is worked out here, and the page only picks one to show."""
