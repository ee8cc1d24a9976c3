"""The command line, the journal, and the loop that joins the other parts."""
