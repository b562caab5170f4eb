"""All bytes that are signed, sent or stored, and the keys that sign them. It does no I/O."""
