"""All that is kept on disk: campaigns and their journals, settings, taught dice."""
