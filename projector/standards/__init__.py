"""Moving between annotation standards: learnt converters, adaptation and exact rules."""
