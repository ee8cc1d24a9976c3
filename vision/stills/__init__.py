"""The parts of the reader: finding dice in one picture, and judging their faces and colours."""
