"""Everything a Chronicles campaign stores."""
