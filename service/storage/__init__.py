"""Everything that knows Redis. Tables and events pass through as opaque bytes."""
