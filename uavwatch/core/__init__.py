"""The types and box maths that every stage shares."""
