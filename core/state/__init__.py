"""What is stored of a table, and the differences between two tables."""
