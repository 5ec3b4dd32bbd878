"""The one API that the command line and the pipelines call."""
