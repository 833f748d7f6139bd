"""A student's copies of the notebooks, in work/, and how they follow the course."""
