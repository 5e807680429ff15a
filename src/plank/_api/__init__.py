"""The public classes and functions, which `plank` exports. They wrap the private ones."""
