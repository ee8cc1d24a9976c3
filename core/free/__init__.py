"""Any game: the table shows, totals and logs whatever is thrown."""
