"""Everything that imports torch. Import it late: inference must work without it."""
