"""Turns a filter, a sort and a page into SQL, for searches and for lists alike."""
