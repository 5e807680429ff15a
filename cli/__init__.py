"""The command line. Private: scripts should run `plank`, and programs `import plank`."""
