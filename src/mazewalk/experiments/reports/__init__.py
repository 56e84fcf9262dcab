"""Results for people to read: plots, and Word reports with their wording."""
