"""What plank says to people: codes, findings and translations."""
