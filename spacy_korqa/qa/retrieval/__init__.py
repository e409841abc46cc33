"""Find the passages worth reading, in a long text or in many."""
