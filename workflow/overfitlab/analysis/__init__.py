"""What the tables say: choices, comparisons and diagnoses, for networks and polynomials alike."""
