"""What was released keeps working. `record.py` asks a released commit what that is."""
