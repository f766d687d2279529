"""What time does to a character: healing, courses, experience, age and pay."""
